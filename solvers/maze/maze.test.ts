import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchOrScan } from './baseline/search-or-scan.ts';
import { followTheCurrent } from './best/follow-the-current.ts';
import { fullScan } from './simple/full-scan.ts';
import { seededMaze, smallMazes } from './testing/mazes.ts';
import { playTeam, roundsOf } from './testing/team.ts';

const anyLimit = fc.oneof(fc.integer({ min: 0, max: 16 }), fc.integer({ min: 0, max: 4096 }));

describe.each([
  ['simple', fullScan],
  ['baseline', searchOrScan],
  ['best', followTheCurrent],
])('%s', (_, agent) => {
  test('wins any small maze, with any team and any message limit', () => {
    fc.assert(
      fc.property(smallMazes(anyLimit), (maze) => {
        expect(playTeam(agent, maze)).toMatchObject({ won: true });
      }),
      { numRuns: 300 },
    );
  });
});

test.each([1, 3, 8])('with %i agents, each level needs fewer rounds than the one below', (agents) => {
  const mazes = Array.from({ length: 16 }, (_, seed) => seededMaze(seed, 51, agents));
  const [simple, baseline, best] = [fullScan, searchOrScan, followTheCurrent].map((agent) =>
    mazes.reduce((sum, maze) => sum + roundsOf(agent, maze), 0),
  );
  expect(baseline).toBeLessThan(simple);
  expect(best).toBeLessThan(baseline);
});
