import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNumber } from './format.ts';

test('a number reads as Intl writes it', () => {
  const formats = [0, 1, 2, 3, 6].map((decimals) => ({
    decimals,
    intl: new Intl.NumberFormat('en-US', { maximumFractionDigits: decimals }),
  }));
  const nearTies = fc.tuple(fc.integer(), fc.nat(8)).map(([digits, places]) => digits / 10 ** places);
  const edges = fc.constantFrom(-0, 0.5, 1.005, 999.995, 0.49999999999999994, -0.001, 1e-7, 1e9, 2 ** 53, 1e21, NaN);
  const agrees = fc.property(fc.oneof(nearTies, edges, fc.double(), fc.double({ min: 0, max: 2e9 })), (value) => {
    for (const { decimals, intl } of formats) expect(formatNumber(value, decimals)).toBe(intl.format(value));
  });
  fc.assert(agrees, { numRuns: 5000 });
});
