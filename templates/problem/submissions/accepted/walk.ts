// Follows the compass a square at a time. It always wins, but scores little.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

let [x, y] = [1, 1];
createInterface({ input: process.stdin }).on('line', (line: string) => {
  if (line === 'found') process.exit(0);
  if (line.includes('E')) x++;
  if (line.includes('S')) y++;
  writeSync(1, `${x} ${y}\n`);
});
