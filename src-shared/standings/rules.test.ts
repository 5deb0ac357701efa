import { describe, expect, test } from 'vitest';
import { rank } from './board.ts';
import type { Facts, View } from './facts.ts';
import { factsOf, problem, result, team } from './testing/facts.ts';

const places = (facts: Facts, view?: View) => rank(facts, view).rows.map((row) => [row.rank, row.id, row.score]);
const [won, lost] = [result([5]), result([null])];

describe('points', () => {
  test('orders equal points by cost against the field, and lets what is still equal share a rank', () => {
    const facts = factsOf('points', [
      ['slow', 'p', 1, result([20, 20])],
      ['quick', 'p', 9, result([10, 10])],
      ['Twin', 'p', 2, result([20, 20])],
      ['wrong', 'p', 3, result([1, null])],
      ['waiting', 'p', 3, null],
    ]);
    expect(places(facts)).toEqual([
      [1, 'quick', 100],
      [2, 'slow', 100],
      [2, 'Twin', 100],
      [4, 'waiting', 0],
      [4, 'wrong', 0],
    ]);
  });

  test('takes the best or the last submission, weighted, and never a judge error', () => {
    const list: Parameters<typeof factsOf>[1] = [
      ['a', 'p', 1, result([1], 80)],
      ['a', 'p', 2, result([1], 30)],
      ['a', 'p', 3, result([], 0, 'JE')],
    ];
    const problems = [problem('p', { weight: 2 })];
    expect(rank(factsOf('points', list, { problems })).rows[0].cells[0]).toMatchObject({
      score: 160,
      submission: 1,
      attempts: 2,
      pending: 1,
    });
    expect(places(factsOf('points', list, { problems, counting: 'last' }))).toEqual([[1, 'a', 60]]);
  });

  test("scores against any ranked submission's best cost, and against anyone's where no ranked team has won", () => {
    const facts = factsOf(
      'points',
      [
        ['a', 'p', 1, result([10, null, null])],
        ['a', 'p', 2, result([20, 40, null])],
        ['pace', 'p', 0, result([1, 80, 30])],
        ['guest', 'p', 0, result([null, null, 60])],
      ],
      {
        problems: [problem('p', { againstField: true, weight: 3 })],
        teams: [team('a'), team('pace', 'unranked'), team('guest', 'unranked')],
      },
    );
    expect(places(facts)).toEqual([
      [null, 'pace', 250],
      [1, 'a', 150],
      [null, 'guest', 50],
    ]);
  });

  test('ties sums that are equal only on paper', () => {
    const scores = { a: [0.1, 0.2, 0.3], b: [0.3, 0.2, 0.1], c: [0.6], d: [0.6000001] };
    const list = Object.entries(scores).flatMap(([id, points]) =>
      points.map((value, index): [string, string, number, typeof won] => [id, `p${index}`, 1, result([], value)]),
    );
    expect(places(factsOf('points', list))).toEqual([
      [1, 'd', 0.6000001],
      [2, 'a', 0.6],
      [2, 'b', 0.6],
      [2, 'c', 0.6],
    ]);
  });
});

describe('icpc', () => {
  test('charges rejections before a solve, but no CE, no JE, nothing later and nothing unsolved', () => {
    const [row] = rank(
      factsOf('icpc', [
        ['a', 'p', 1, lost],
        ['a', 'p', 2, result([], 0, 'CE')],
        ['a', 'p', 3, result([], 0, 'JE')],
        ['a', 'p', 4, { ...lost, free: true }],
        ['a', 'p', 10.99, won],
        ['a', 'p', 11, lost],
        ['a', 'p', 12, null],
        ['a', 'q', 5, lost],
      ]),
    ).rows;
    expect(row).toMatchObject({ score: 1, penalty: 30 });
    expect(row.cells[0]).toMatchObject({ attempts: 2, pending: 1, first: true, submission: 5 });
  });

  test("breaks ties by the last solve's minute, and leaves out what is outside the contest", () => {
    const facts = factsOf('icpc', [
      ...[
        ['late', 10, 50],
        ['early', 30, 30],
        ['same', 30.5, 30.9],
        ['edges', -0.001, 300],
      ].flatMap(([id, p, q]): [string, string, number, typeof won][] => [
        [String(id), 'p', Number(p), won],
        [String(id), 'q', Number(q), won],
      ]),
    ]);
    expect(places(facts)).toEqual([
      [1, 'early', 2],
      [1, 'same', 2],
      [3, 'late', 2],
      [4, 'edges', 0],
    ]);
  });
});

describe('relative', () => {
  test('counts a cost of 0 as 1', () => {
    expect(
      places(
        factsOf('relative', [
          ['a', 'p', 1, result([0])],
          ['b', 'p', 1, result([1])],
          ['c', 'p', 1, result([4])],
        ]),
      ),
    ).toEqual([
      [1, 'a', 100],
      [1, 'b', 100],
      [3, 'c', 25],
    ]);
  });

  test.each<['lower' | 'higher', number[], number[]]>([
    ['higher', [-5, -20, -50], [100, 25, 10]],
    ['higher', [0, -1, -9], [100, 50, 10]],
    ['higher', [4, 0, -4], [100, 0, 0]],
    ['lower', [-50, -5, 0], [100, 10, 0]],
    ['lower', [-1, 0, 1], [100, 0, 0]],
    ['lower', [0, 0.5, 4], [100, 100, 25]],
  ])('where %s is better, %j get %j', (better, costs, points) => {
    const list: Parameters<typeof factsOf>[1] = costs.map((cost, at) => ['abc'[at], 'p', 1, result([cost])]);
    const facts = factsOf('relative', list, { problems: [problem('p', { better })] });
    expect(places(facts).map(([, team, score]) => [team, score])).toEqual(points.map((each, at) => ['abc'[at], each]));
  });

  test('turns the ratio round where more is better', () => {
    const list: Parameters<typeof factsOf>[1] = [
      ['a', 'p', 1, result([8])],
      ['b', 'p', 1, result([2])],
      ['c', 'p', 1, result([0])],
    ];
    expect(places(factsOf('relative', list, { problems: [problem('p', { better: 'higher' })] }))).toEqual([
      [1, 'a', 100],
      [2, 'b', 25],
      [3, 'c', 0],
    ]);
  });
});

test('a group is ranked on its own, hidden teams are left out, and the disqualified come last', () => {
  const teams = [
    team('top'),
    team('b', 'ranked', ['x']),
    team('c', 'ranked', ['x']),
    team('jury', 'hidden'),
    team('cheat', 'disqualified'),
  ];
  const facts = factsOf(
    'relative',
    [
      ['top', 'p', 3, result([10])],
      ['b', 'p', 4, result([20])],
      ['jury', 'p', 1, result([1])],
      ['cheat', 'p', 2, result([1])],
    ],
    { teams },
  );
  expect(places(facts)).toEqual([
    [1, 'top', 100],
    [2, 'b', 50],
    [3, 'c', 0],
    [null, 'cheat', 100],
  ]);
  expect(places(facts, { group: 'x' })).toEqual([
    [1, 'b', 50],
    [2, 'c', 0],
  ]);
  expect(places(facts, { hidden: true })).toContainEqual([null, 'jury', 100]);
  expect(rank(facts).rows.map((row) => row.cells[0].first)).toEqual([true, false, false, false]);
});

test('no one is first to solve while an earlier submission is unjudged', () => {
  const firsts = (earlier: ReturnType<typeof result> | null, time = 1) =>
    rank(
      factsOf('icpc', [
        ['a', 'p', time, earlier],
        ['b', 'p', 2, won],
      ]),
    ).rows.flatMap((row) => (row.cells[0].first ? row.id : []));
  expect([firsts(null), firsts(null, 2), firsts(result([], 0, 'JE'))]).toEqual([[], [], []]);
  expect([firsts(null, 3), firsts(lost), firsts(won)]).toEqual([['b'], ['b'], ['a']]);
});
