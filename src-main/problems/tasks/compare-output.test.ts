import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { findDifference } from './compare-output.ts';

const folder = scratchFolder();
function compare(output, answer, flags = '') {
  writeFileSync(join(folder, 'out'), output, 'latin1');
  writeFileSync(join(folder, 'ans'), answer, 'latin1');
  return findDifference(join(folder, 'out'), join(folder, 'ans'), flags.split(' ').filter(Boolean))?.message ?? null;
}

test.each([
  ['  yes\r\n1\t2', 'YES 1\n2\n', '', true],
  ['yes', 'YES', 'case_sensitive', false],
  ['\xe4', '\xc4', '', false],
  ['a b\n', 'a b\n', 'space_change_sensitive', true],
  ['a b', 'a b\n', 'space_change_sensitive', false],
  [' a', 'a', 'space_change_sensitive', false],
  ['', '\n', '', true],
  ['1.0', '1', '', false],
  ['1.0', '1', 'float_tolerance 1e-6', true],
  ['.5 5. +1E-3', '0.5 5 0.001', 'float_tolerance 0', true],
  ['1001', '1000', 'float_relative_tolerance 0.01', true],
  ['1001', '1000', 'float_absolute_tolerance 0.01', false],
  ['0.001', '0', 'float_relative_tolerance 0.01', false],
  ['0.001 1001', '0 1000', 'float_tolerance 0.01', true],
  ['nan', '1', 'float_tolerance 1', false],
  ['0x1', '1', 'float_tolerance 1', false],
  ['1', '1e999', 'float_tolerance 0.1', false],
])('%j against %j with "%s" is accepted: %s', (output, answer, flags, accepted) => {
  expect(compare(output, answer, flags) === null).toBe(accepted);
});

test('says where the output first differs', () => {
  const lines = 'x\n'.repeat(200_000);
  expect(compare(`${lines}4`, `${lines}5`)).toBe('Line 200,001 of the output has "4" where the answer has "5".');
  expect(compare('1', '1\n2')).toBe('The output ends where the answer has "2", on its line 2.');
  expect(compare('1\n2', '1')).toBe('Line 2 of the output has "2" after the end of the answer.');
});

test('agrees with splitting the whole text, for tokens and gaps longer than its window too', () => {
  const length = fc.constantFrom(1, 2, 65_535, 65_536, 65_537, 131_072, 300_000);
  const runs = fc.array(fc.tuple(fc.constantFrom('a', 'A', 'b', ' ', '\n'), length), { maxLength: 6 });
  const textOf = (parts) => parts.map(([character, count]) => character.repeat(count)).join('');
  const tokens = (text) => text.toLowerCase().split(/\s+/).filter(Boolean).join();
  fc.assert(
    fc.property(runs, fc.nat(6), runs, (parts, at, other) => {
      const [output, answer] = [textOf(parts), textOf(parts.toSpliced(at, 1, ...other.slice(0, 1)))];
      expect(compare(output, answer) === null).toBe(tokens(output) === tokens(answer));
      expect(compare(output, answer, 'case_sensitive space_change_sensitive') === null).toBe(output === answer);
    }),
    { numRuns: 60 },
  );
});
