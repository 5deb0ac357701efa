import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rank } from '../../src-shared/standings/board.ts';
import { anyFacts } from '../../src-shared/standings/testing/facts.ts';
import { rowsInGroup } from './in-group.ts';

test("a group's rows are those that the standings function gives it", () => {
  fc.assert(
    fc.property(anyFacts, (facts) => {
      expect(rowsInGroup(rank(facts).rows, 'x')).toEqual(rank(facts, { group: 'x' }).rows);
    }),
  );
});
