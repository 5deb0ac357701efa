import { expect, test } from 'vitest';
import { rankVersions } from './rank.ts';

/** Each program is its scores by test: null for a failure, or a score with figures. */
function ranked(
  programs: Record<string, any>[],
  view = {},
  { better = 'higher', rules = [] as string[], own = [] as object[] } = {},
) {
  const versions = programs.map((_, at): any => ({
    id: at + 1,
    measure: { better },
    rules: rules[at] ?? '',
    limits: {},
    ...own[at],
  }));
  const scores = programs.flatMap((program, at) =>
    Object.entries(program).map(([test, given]): any => {
      const [cost, figures = {}] = [given].flat();
      return { version: at + 1, test, name: test, verdict: cost === null ? 'WA' : 'AC', cost, figures };
    }),
  );
  const history = rankVersions(versions, scores, view);
  return { ...history, rows: history.versions.map((row) => [row.rank, row.id, row.relative ?? row.unranked]) };
}

test('each is scored against the best on each test, and a failure costs that test alone', () => {
  const programs = [
    { a: 100, b: 10 },
    { a: 50, b: 40 },
    { a: null, b: 40 },
    { b: 10, a: 100 },
  ];
  const { rows, best, warnings } = ranked(programs);
  expect(rows).toEqual([
    [1, 2, 75],
    [2, 4, 62.5],
    [2, 1, 62.5],
    [4, 3, 50],
  ]);
  expect(best).toEqual([
    { test: 'a', cost: 100, version: 1 },
    { test: 'b', cost: 40, version: 2 },
  ]);
  expect(warnings).toEqual([]);
  expect(ranked(programs.slice(0, 2), {}, { better: 'lower' }).rows).toEqual([
    [1, 1, 75],
    [2, 2, 62.5],
  ]);
});

test.each([
  ['higher', [-40, -10, -20], [25, 100, 50]],
  ['lower', [-10, -40, 0, 5], [25, 100, 0, 0]],
  ['higher', [-3, 0], [25, 100]],
  ['higher', [-3, 8, 0], [0, 100, 0]],
  ['lower', [1, 0, 0.25], [50, 100, 80]],
])('where %s is better, only the best of %j has it all', (better, scores, shares) => {
  const { versions, best } = ranked(
    scores.map((a) => ({ a })),
    {},
    { better },
  );
  const rows = versions.toSorted((one, other) => one.id - other.id);
  expect(rows.map(({ relative, bests }) => [relative, bests])).toEqual(
    shares.map((share) => [share, Number(share === 100)]),
  );
  expect(best).toEqual([{ test: 'a', cost: scores[1], version: 2 }]);
});

test('a run that forgot its objective does not turn the table round in silence', () => {
  const own = [{ measure: { better: 'lower' } }];
  expect(ranked([{ a: 1 }, { a: 2 }], {}, { own }).warnings).toEqual([
    expect.stringMatching(/^Here higher .* version 2, but 1 version had the opposite/),
  ]);
  expect(ranked([{ a: 1 }, { a: 2 }], { on: 1 }, { own }).rows[0]).toEqual([1, 1, 100]);
});

test('one that was stopped before half of its tests is ranked only on those', () => {
  const [programs, own] = [
    [{ a: 5, b: 9, c: 9 }, { a: 10 }],
    [{ planned: 3 }, { planned: 3 }],
  ];
  expect(ranked(programs, {}, { own }).rows).toEqual([
    [1, 1, 50],
    [null, 2, 'unfinished'],
  ]);
  expect(ranked(programs, { on: 2 }, { own }).rows[0]).toEqual([1, 2, 100]);
});

test('no version gains from tests that it played alone', () => {
  const programs = [{ a: 50, b: 50, c: 1, d: 1 }, { a: 100, b: 50 }, { x: 1 }, { a: 80 }];
  const all = ranked(programs);
  expect(all.rows).toEqual([
    [1, 2, 100],
    [2, 4, 80],
    [3, 1, 75],
    [null, 3, 'shares no test'],
  ]);
  expect(all.warnings).toEqual([expect.stringContaining('did not all play the same tests')]);
  expect(ranked(programs, { on: 2 }).rows).toEqual([
    [1, 2, 100],
    [2, 1, 75],
    [null, 4, 'lacks 1 test'],
    [null, 3, 'lacks 2 tests'],
  ]);
  expect(() => ranked(programs, { on: 9 })).toThrow('no version 9');
});

test('scores from an earlier scorer set no best, unless the user says so', () => {
  const [programs, rules] = [
    [{ a: 1000 }, { a: 10 }],
    ['old', 'new'],
  ];
  expect(ranked(programs, {}, { rules }).rows).toEqual([
    [1, 2, 100],
    [null, 1, 'scored by other rules'],
  ]);
  expect(ranked(programs, { all: true }, { rules }).rows).toEqual([
    [1, 1, 100],
    [2, 2, 1],
  ]);
});

test('it splits by numbers and by words, also for a run that did not write them', () => {
  const programs = [
    { a: [10, { N: 5, kind: 'open' }], b: [10, { N: 9, kind: 'walls' }], c: 10 },
    { a: null, b: 20, c: 10 },
  ];
  const { bands, versions, figures } = ranked(programs, { by: 'n' });
  expect([figures, bands]).toEqual([
    ['N', 'kind'],
    ['N 5', 'N 9', 'N not given'],
  ]);
  expect(versions.map((row) => row.bands)).toEqual([
    [100, 50, 100],
    [0, 100, 100],
  ]);
  expect(ranked(programs, { by: 'kind' }).bands).toEqual(['kind open', 'kind walls', 'kind not given']);
  expect(() => ranked(programs, { by: 'm' })).toThrow('Choose among N, kind');
});
