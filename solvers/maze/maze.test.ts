import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchOrScan } from './baseline/search-or-scan.ts';
import { followTheCurrent } from './best/follow-the-current.ts';
import { fullScan } from './simple/full-scan.ts';
import { seededMaze, shapedMaze, shapes, smallMazes } from './testing/mazes.ts';
import { playTeam, roundsOf } from './testing/team.ts';

const anyLimit = fc.oneof(fc.integer({ min: 0, max: 16 }), fc.constant(256), fc.integer({ min: 0, max: 4096 }));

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
      { numRuns: 200 },
    );
  });

  test.each([1, 3, 5, 7, 9, 11])('wins every shape of size %i', (size) => {
    for (const agents of [1, 2, 5, 50]) {
      const mazes = Object.values(shapes).map((shape) => shapedMaze(shape, size, agents));
      for (const maze of [...mazes, seededMaze(agents, size, agents)]) {
        expect(playTeam(agent, maze)).toMatchObject({ won: true });
      }
    }
  });
});

test.each([1, 3, 6])('with %i agents, each level needs fewer rounds than the one below', (agents) => {
  const mazes = Array.from({ length: 16 }, (_, seed) => seededMaze(seed, 51, agents));
  const [simple, baseline, best] = [fullScan, searchOrScan, followTheCurrent].map((agent) =>
    mazes.reduce((sum, maze) => sum + roundsOf(agent, maze), 0),
  );
  expect(baseline).toBeLessThan(simple);
  expect(best).toBeLessThan(baseline);
});
