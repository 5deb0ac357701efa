import { expect, test } from 'vitest';
import { parseSeeds } from './seeds.ts';

test('both ends are included, and a seed is played once', () => {
  expect(parseSeeds('7, 0 .. 2 007,1')).toEqual(['7', '0', '1', '2']);
});

test.each([
  ['', 'like 0..99'],
  ['0-99', 'like 0..99'],
  ['9..0', '0..9'],
  ['0..99999999999', '100,000 at most'],
  ['18446744073709551616', 'at most 18446744073709551615'],
])('"%s" is refused', (text, cause) => expect(() => parseSeeds(text)).toThrow(cause));
