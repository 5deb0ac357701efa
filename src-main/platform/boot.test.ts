import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homeFolder } from './paths.ts';
import { tiltyard } from './testing/cli.ts';
import { scratchFolder } from './testing/scratch.ts';

test('bytecode is kept once, and made again when it is damaged', async () => {
  const problem = scratchFolder({ '1.in': '', '1.out': '7\n', 'tiltyard.yaml': 'time_limit: 10' });
  const program = scratchFolder({ 'a.js': 'console.log(7)' });
  const judge = async () => expect((await tiltyard('judge', problem, program, '--jobs', '1')).status).toBe(0);
  await judge();
  const store = homeFolder('cache', 'bytecode');
  const [cli, worker] = readdirSync(store).map((name) => join(store, name, 'index.cjs'));
  const written = statSync(cli).mtimeMs;
  const damaged = readFileSync(worker).fill(0xff, 100);
  writeFileSync(worker, damaged);
  await judge();
  expect([statSync(cli).mtimeMs, readFileSync(worker).equals(damaged)]).toEqual([written, false]);
});
