// The rules of the game. Standard input is what the contestant prints, and standard output is what it reads.
import { readFileSync, writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [inputFile, , feedback] = process.argv.slice(2);
const [size, treasureX, treasureY] = readFileSync(inputFile, 'utf8').trim().split(/\s+/).map(Number);
const maxDigs = Number('{{max_digs}}');

function say(line: string | number): void {
  writeSync(1, `${line}\n`);
}

/** `share` is the part of the test's points that the contestant gets, from 0 to 1. */
function accept(share: number): never {
  writeFileSync(`${feedback}score_multiplier.txt`, String(share));
  process.exit(42);
}

function reject(reason: string): never {
  writeFileSync(`${feedback}judgemessage.txt`, reason);
  process.exit(43);
}

let digs = 0;

function dig(line: string): void {
  digs++;
  const [, x, y] = /^\s*(\d+)\s+(\d+)\s*$/.exec(line)?.map(Number) ?? [];
  if (!(x >= 1 && x <= size && y >= 1 && y <= size)) reject(`Dig ${digs}, "${line.slice(0, 40)}", is not a square.`);
  if (digs > maxDigs) reject(`It dug more than ${maxDigs} times.`);
  const way = (treasureY < y ? 'N' : treasureY > y ? 'S' : '') + (treasureX < x ? 'W' : treasureX > x ? 'E' : '');
  say(way || 'found');
  if (!way) accept(Math.min(1, (Math.floor(Math.log2(size)) + 1) / digs));
}

say(size);
createInterface({ input: process.stdin })
  .on('line', dig)
  .on('close', () => reject('It ended before it found the treasure.'));
