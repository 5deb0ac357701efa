import { expect, test } from 'vitest';
import type { Game, LadderTerms } from '../facts.ts';
import { ladderPlan } from './plans.ts';

const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** Plays on until the ladder rests. The lower number always wins. Gives each bot's number of games. */
function untilRest(terms: LadderTerms, bots: number[], games: Game[] = []): number[] {
  for (let plan; (plan = ladderPlan(terms, bots, games)).length > 0;) {
    for (const game of plan) {
      const ranks = game.bots.map((bot) => 1 + game.bots.filter((other) => other < bot).length);
      games.push({ ...game, id: games.length, problem: 'cycles', ranks, faults: ranks.map(() => false) });
    }
  }
  return bots.map((bot) => games.filter((game) => game.bots.includes(bot)).length);
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count);

test.each([
  [2, 2, 10],
  [5, 2, 10],
  [7, 3, 20],
  [9, 4, 12],
  [30, 2, 12],
])('%i bots in games of %i rest within one meeting of %i games each', (count, players, games) => {
  const over = sum(untilRest({ players, games }, upTo(count))) - count * games;
  expect(over).toBeGreaterThanOrEqual(0);
  expect(over).toBeLessThan(players ** 2);
});

test.each([3, 12])('after %i bots have had more than their games, a latecomer still gets a quarter of its', (count) => {
  const games: Game[] = [];
  const before = sum(untilRest({ players: 2, games: 40 }, upTo(count), games));
  const after = untilRest({ players: 2, games: 16 }, upTo(count + 1), games);
  expect([after[count], sum(after) - before]).toEqual([4, 8]);
  expect(new Set(games.slice(-4).flatMap(({ bots }) => bots)).size).toBe(3);
});
