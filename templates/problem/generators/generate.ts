// Writes the tests. `tiltyard problem generate` runs it, and puts the files that it writes into data/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

// A fixed seed gives the same tests every time.
let seed = 2718;
const upTo = (most: number): number => 1 + ((seed = (seed * 48271) % 2147483647) % most);

/** Only the interactor reads a test. It needs no answer, but the format wants the file. */
function test(name: string, size: number, x = upTo(size), y = upTo(size)): void {
  mkdirSync(dirname(name), { recursive: true });
  writeFileSync(`${name}.in`, `${size} ${x} ${y}\n`);
  writeFileSync(`${name}.ans`, '');
}

test('sample/1', 7, 6, 1);
writeFileSync('sample/1.interaction', '<7\n>4 4\n<NE\n>6 2\n<N\n>6 1\n<found\n');

test('secret/1-smallest', 1);
test('secret/2-corner', 100, 100, 100);
test('secret/3-small', 12);
test('secret/4-middling', 30);
test('secret/5-large', 100);
