import { describe, expect, test } from 'vitest';
import { Random } from '../games/random.ts';
import { allPairs, stoppingRule } from './pair.ts';
import { run, setupFor } from './testing/made-up.ts';

type Costs = (random: Random) => (number | null)[];

const normal = (random: Random) =>
  Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
const exponential = (random: Random) => -Math.log(1 - random.fraction());

/** Plays 2,000 made-up comparisons by the product's own stopping rule. */
function simulate(name: string, costs: Costs, { tests = 500, sequential = true } = {}) {
  const random = new Random('simulation', name);
  const setup = { ...setupFor(costs(random).length), sequential, tests };
  return Array.from({ length: 2000 }, () => {
    const pairs = allPairs(setup);
    const mayStop = stoppingRule(setup, pairs);
    let played = 1;
    while (!mayStop(costs(random).map(run)) && played < tests) played++;
    return { played, pairs: pairs.map((pair) => pair.figures()) };
  });
}

const share = <Item>(items: Item[], holds: (item: Item) => unknown) => items.filter(holds).length / items.length;
const both =
  (cost: (random: Random) => number | null): Costs =>
  (random) => [cost(random), cost(random)];

/** Tests of very different sizes, on which b costs `ratio` times what a does, with a paired noise of 10%. */
const gain =
  (ratio: number, noise = normal): Costs =>
  (random) => {
    const size = 1000 * Math.exp(normal(random));
    return [size, size * ratio * Math.exp(0.1 * noise(random))];
  };

describe('equal programs get a winner in at most 5% of comparisons that stop early', () => {
  test.each<[string, Costs]>([
    ['normal noise', gain(1)],
    ['lognormal costs', both((random) => 100 * Math.exp(1.5 * normal(random)))],
    ['Pareto costs', both((random) => 100 * Math.exp(exponential(random) / 1.1))],
    ['rare disasters', both((random) => (random.below(20) === 0 ? 50_000 : 100 + random.below(10)))],
    ['small whole costs, 0 among them', both((random) => random.below(3))],
    ['skewed differences', gain(1, (random) => exponential(random) - 1)],
    ['one failure in ten', both((random) => (random.below(10) === 0 ? null : 100 + random.below(20)))],
    ['four programs', (random) => [1, 2, 3, 4].map(() => Math.exp(normal(random)))],
  ])('%s', (name, costs) => {
    expect(share(simulate(name, costs), ({ pairs }) => pairs.some((pair) => pair.winner))).toBeLessThanOrEqual(0.05);
  });
});

describe('intervals cover the true ratio at least 94% of the time', () => {
  test.each([
    ['stopping early, no gain', 1, {}],
    ['stopping early, a 2% gain', 0.98, {}],
    ['stopping early, a 30% loss', 1.3, {}],
    ['5 tests', 0.95, { tests: 5, sequential: false }],
    ['40 tests', 0.95, { tests: 40, sequential: false }],
  ])('%s', (name, ratio, plan) => {
    const covered = share(
      simulate(name, gain(ratio), plan),
      ({ pairs: [{ low, high }] }) => low! <= ratio && ratio <= high!,
    );
    expect(covered).toBeGreaterThanOrEqual(0.94);
  });
});

test('a true gain of 5% under 10% of paired noise is found in a median of at most 100 pairs', () => {
  const results = simulate('power', gain(0.95));
  const needed = results
    .map(({ played, pairs }) => (pairs[0].winner === 'b' ? played : Infinity))
    .sort((a, b) => a - b);
  expect(needed[1000]).toBeLessThanOrEqual(100);
  expect(share(results, ({ pairs }) => pairs[0].winner === 'b')).toBeGreaterThan(0.99);
});
