import fc from 'fast-check';
import { expect, test } from 'vitest';
import { breakdown, course, greatestDifferences } from './details.ts';
import { buildReport, lastIsWorse } from './report.ts';
import { comparisonOf } from './testing/made-up.ts';

const times = (count: number, costs: (index: number) => (number | null)[]) =>
  Array.from({ length: count }, (_, index) => costs(index));
const pairOf = (...args: Parameters<typeof comparisonOf>) => buildReport(comparisonOf(...args)).pairs[0];
const better = times(30, (index) => [1000, 960 + (index % 3) * 10]);

test("a fixed number of tests gives Student's interval on the logarithms", () => {
  // ln of the ratios is 0.1, 0.2 and 0.3, so the standard error is 0.1 / √3, and t(0.975, 2) is 4.302653.
  const pair = pairOf([0.1, 0.2, 0.3].map((change) => [50, 50 * Math.exp(change)]));
  expect(Math.log(pair.ratio!)).toBeCloseTo(0.2, 9);
  expect(Math.log(pair.high!)).toBeCloseTo(0.2 + 0.4302653 / Math.sqrt(3), 6);
  expect(pair).toMatchObject({ a: './old', b: './new', runs: 3, wins: 0, ties: 0, losses: 3, winner: null });
});

test.each([
  [better, 'b', 'new needs 3% fewer questions (2.7% to 3.3%).'],
  [times(10, () => [100, 150]), 'a', 'new needs 50% more questions (on every test).'],
  [
    times(10, (index) => [100, index % 2 ? 110 : 91]),
    null,
    'No difference was found: new could still need 6.9% fewer questions, or 7.5% more questions.',
  ],
  [
    times(20, () => [0, 0]),
    null,
    'No difference was found: they tie on all 20 tests, and could still differ on 13.9% of tests.',
  ],
  [[[100, 50]], null, 'new needs 50% fewer questions, but 1 test is too few to tell.'],
  [times(5, () => [null, null]), null, 'Both fail 5 of 5 tests.'],
  [times(5, () => [7, null]), 'a', 'new fails 5 of 5 tests that old wins, so old is better.'],
  [
    [...better, [1000, null]],
    null,
    'new fails 1 of 31 tests that old wins; where both win, new needs 3% fewer questions (2.7% to 3.3%); that does not make up for a failure, so there is no winner.',
  ],
  [
    [...better, [null, 1000]],
    'b',
    'old fails 1 of 31 tests that new wins; where both win, new needs 3% fewer questions (2.7% to 3.3%).',
  ],
  [[], null, 'No test has been judged for both.'],
])('the winner and the sentence: %#', (costs, winner, sentence) => {
  expect(pairOf(costs)).toMatchObject({ winner, sentence });
});

test('where a higher score is better, the other one wins', () => {
  const pair = pairOf(better, { measure: { unit: 'score', better: 'higher' } });
  expect(pair).toMatchObject({ winner: 'a', losses: 30, sentence: 'new gets a 3% lower score (2.7% to 3.3%).' });
});

test('a percentage that rests on a stand-in for the ratio says so', () => {
  const { sentence, withoutRatio } = pairOf([...better, [0, 0], [25, 0], [-5, 5]]);
  expect([withoutRatio, sentence]).toEqual([2, expect.stringMatching(/only a guide, .* on 2 tests\.$/)]);
});

test('more programs widen each interval', () => {
  expect(pairOf(better.map((costs) => [...costs, 1])).high!).toBeGreaterThan(pairOf(better).high!);
});

test('a judge error counts against nobody', () => {
  const comparison = comparisonOf([...better, [1000, null]]);
  comparison.rows[30].runs[1].verdict = 'JE';
  expect(buildReport(comparison).pairs[0]).toMatchObject({ runs: 30, bFailed: 0, winner: 'b' });
});

test('an entry is summed up over its accepted runs', () => {
  const [entry] = buildReport(comparisonOf([2, 4, null, 12].map((cost) => [cost, 1]))).entries;
  expect(entry).toMatchObject({ runs: 4, accepted: 3, verdicts: { AC: 3, WA: 1 }, firstFailure: { test: 't3' } });
  expect(entry).toMatchObject({ meanCost: 6, medianCost: 4, worstCost: 12, meanPoints: 75 });
  expect(entry.costDeviation).toBeCloseTo(Math.sqrt(28));
});

test('the last program is worse if it loses, or fails more', () => {
  const isWorse = (costs: (number | null)[][]) => lastIsWorse(buildReport(comparisonOf(costs)));
  expect([better, better.map((costs) => costs.toReversed()), [...better, [1, null]]].map(isWorse)).toEqual([
    false,
    true,
    true,
  ]);
});

test('the breakdown finds where a program loses, and the differences begin with failures', () => {
  const comparison = comparisonOf(times(40, (index) => [100, index === 5 ? null : index < 30 ? 90 : 100 + index]));
  expect(breakdown(comparison, [0, 1], 'n').map(({ range, leader }) => [range, leader])).toEqual([
    ['1 to 10', 'b'],
    ['11 to 20', 'b'],
    ['21 to 30', 'b'],
    ['31 to 40', 'a'],
  ]);
  expect(greatestDifferences(comparison, [0, 1], 2).map(({ row, better }) => [row.test, better])).toEqual([
    ['t6', 'a'],
    ['t40', 'a'],
  ]);
  expect(course(comparison, [0, 1], 4).map(({ tests }) => tests)).toEqual([10, 20, 30, 40]);
});

test('no figure is ever NaN, and a program that alone fails a test never wins on cost', () => {
  const cost = fc.option(fc.oneof(fc.constantFrom(0, 1, -3, 0.001), fc.nat(1e9)));
  const property = fc.property(fc.array(fc.tuple(cost, cost)), fc.boolean(), (costs, sequential) => {
    const report = buildReport(comparisonOf(costs, { sequential }));
    JSON.stringify(report, (_, value) => {
      if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
      return value;
    });
    const [pair] = report.pairs;
    expect(pair.sentence).not.toMatch(/NaN|∞|null|undefined/);
    if (pair.wonBy === 'measure') expect(pair[`${pair.winner!}Failed`]).toBe(0);
  });
  fc.assert(property, { numRuns: 150 });
});

test('many programs are ranked by who clearly beats them, and every sentence names its pair', () => {
  const report = buildReport(comparisonOf(times(30, (index) => [200 + index, 100 + index, 100 + index, null])));
  expect(report.ranking.map(({ rank, label, beats }) => [rank, label, beats])).toEqual([
    [1, 'new', [0, 3]],
    [1, 'third', [0, 3]],
    [3, 'old', [3]],
    [4, 'fourth', []],
  ]);
  expect(buildReport(comparisonOf([[100, 50, null]])).ranking.map(({ relative }) => relative)).toEqual([100, 50, 0]);

  const cost = fc.option(fc.constantFrom(1, 2, 50));
  const property = fc.property(fc.array(fc.tuple(cost, cost, cost), { minLength: 1 }), (costs) => {
    const { pairs, entries } = buildReport(comparisonOf(costs));
    for (const { sentence, aIndex, bIndex } of pairs)
      for (const side of [aIndex, bIndex]) expect(sentence).toContain(entries[side].label);
  });
  fc.assert(property, { numRuns: 150 });
});
