// Needs Linux: its programs are made of Linux's system calls.
import { expect, test } from 'vitest';
import { bestOf } from './repeat.ts';
import { playZoo } from './testing/zoo.ts';

test.each([
  [[890], 890],
  [[1110], 1110],
  [[950, 970], 950],
  [[1050, 980], 980],
  [[1050, 1200, 1020], 1020],
])('attempts that take %j ms of 1,000 give %i', async (times, best) => {
  const left = [...times];
  expect(await bestOf({ cpuMs: 1000, memoryMb: 1 }, async () => left.shift()!, Number)).toBe(best);
  expect(left).toEqual([]);
});

test('a quick failure does not replace a slow pass', async () => {
  const left = [950, 10];
  expect(
    await bestOf(
      { cpuMs: 1000, memoryMb: 1 },
      async () => left.shift()!,
      Number,
      (ms) => ms > 10,
    ),
  ).toBe(950);
});

test('a win just past the limit is too slow, and is seen to be close', async () => {
  // The limit is long, so that a tenth of it is more than a stall of the machine adds.
  const { result } = await playZoo('string', ['compute:1305', 'win'], { cpuMs: 1300 });
  expect(result.verdict).toBe('TLE');
  expect(result.cpuMs).toBeLessThan(1430);
});
