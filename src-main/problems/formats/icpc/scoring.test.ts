import { describe, expect, test } from 'vitest';
import { icpc, modern, packageJudge, validator } from '../../testing/packages.ts';

const { open } = packageJudge();

/** Each test's input and answer are its name, so a program chooses the tests that it fails. */
const named = (...names) => Object.fromEntries(names.map((name) => [name, [name, name]]));
const failing = (...names) => `name = input()\nprint('no' if name in ${JSON.stringify(names)} else name)`;
const giving = (file, value, code = 42) => ({
  'output_validator/v.py': validator(`leave('${file}', '${value}')\nsys.exit(${code})`),
});

describe('2025-09', () => {
  test('groups pay all or nothing, by the test or by their worst, and only with those that they require', async () => {
    const { judge } = await open(
      icpc(
        modern('type: scoring'),
        named('sample/1', 'secret/a/1', 'secret/a/2', 'secret/a/3', 'secret/b/1', 'secret/b/2', 'secret/c/1'),
        {
          'data/secret/a/test_group.yaml': 'max_score: 10',
          'data/secret/b/test_group.yaml': 'max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a',
          'data/secret/c/test_group.yaml': 'max_score: 30\nscore_aggregation: min\nrequire_pass: [sample]',
        },
      ),
    );
    expect(await judge(failing())).toMatchObject({ verdict: 'AC', points: 100 });
    expect(await judge(failing('secret/b/2'))).toMatchObject({ verdict: 'WA', points: 70 });
    expect((await judge(failing('secret/a/3'))).points).toBe(30);
    expect((await judge(failing('sample/1'))).points).toBe(70);
  });

  test.each([
    ['', giving('score_multiplier.txt', 0.25), { verdict: 'AC', points: 25 }],
    ['', giving('score.txt', 12.5), { verdict: 'AC', points: 12.5 }],
    ['max_score: unbounded', giving('score.txt', 1e4), { verdict: 'AC', points: 1e4 }],
    ['', giving('score.txt', 101), { verdict: 'JE' }],
    ['', giving('score.txt', 'many'), { verdict: 'JE' }],
    ['', giving('score.txt', 1, 43), { verdict: 'JE' }],
    ['score_aggregation: pass-fail', giving('score.txt', 1), { verdict: 'JE' }],
    ['max_score: unbounded', {}, { verdict: 'JE' }],
  ])('a validator’s score, case %#', async (settings, files, expected) => {
    const { judge } = await open(
      icpc(modern('type: scoring'), named('secret/1'), { 'data/secret/test_group.yaml': settings, ...files }),
    );
    expect(await judge(failing())).toMatchObject(expected);
  });
});

test.each([
  ['max_score: 250', 250],
  ['max_score: unbounded', Infinity],
])('with %s, the most that an override can give is %d', async (settings, most) => {
  const files = { 'data/secret/test_group.yaml': settings };
  const { problem } = await open(icpc(modern('type: scoring'), named('sample/1', 'secret/1', 'secret/2'), files));
  expect(problem.fullPoints(problem.tests())).toBe(most);
});

describe('legacy', () => {
  test('groups inherit their settings, and are combined by the default grader', async () => {
    const { judge } = await open(
      icpc('type: scoring', named('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'), {
        'data/testdata.yaml': 'on_reject: continue\naccept_score: 30\ngrader_flags: ignore_sample',
        'data/secret/testdata.yaml': 'grader_flags: accept_if_any_accepted',
        'data/secret/a/testdata.yaml': 'grader_flags: sum min',
        'data/secret/b/testdata.yaml': 'accept_score: 70\nreject_score: 10\ngrader_flags: avg always_accept',
      }),
    );
    expect(await judge(failing('sample/1'))).toMatchObject({ verdict: 'AC', points: 100 });
    expect(await judge(failing('secret/a/2', 'secret/b/1'))).toMatchObject({ verdict: 'WA', points: 40 });
  });

  test('a score to minimise is a cost, which a contest measures against the field', async () => {
    const { judge, problem } = await open(
      icpc(
        'type: scoring\nvalidation: custom score\ngrading: {objective: min}',
        named('secret/1'),
        giving('score.txt', 7),
      ),
    );
    expect(problem).toMatchObject({ measure: { better: 'lower' }, againstField: true });
    expect((await judge(failing())).results).toMatchObject([{ verdict: 'AC', cost: 7 }]);
  });
});

describe('a custom grader', () => {
  const graded = (grader, more = {}) =>
    open(
      icpc('type: scoring', named('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1'), {
        'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100',
        'data/secret/testdata.yaml': 'grading: custom\ngrader_flags: 10',
        'graders/g.py': `import sys\nlines = [line.split() for line in sys.stdin]\n${grader}`,
        ...more,
      }),
    );
  const scaling = "print('AC', int(sys.argv[1]) * sum(float(score) for verdict, score in lines if verdict == 'AC'))";

  test('gets its flags and its members’ results, from the innermost group outwards', async () => {
    const { judge, problem } = await graded(scaling, {
      'data/secret/a/testdata.yaml': 'grader_flags: 2',
      'data/secret/b/testdata.yaml': 'grader_flags: 6',
    });
    expect(await judge(failing())).toMatchObject({ verdict: 'AC', points: 100 });
    expect(await judge(failing('secret/a/1'))).toMatchObject({ verdict: 'WA', points: 80 });
    expect(problem.fullPoints(problem.tests())).toBe(100);
    expect(await judge({ 'a.c': 'no' })).toMatchObject({ verdict: 'CE', points: 0 });
  });

  test.each([
    ["print('WA 50')", 'WA', /grader gives nothing/],
    ["print('AC 101')", 'JE', /secret\/a is 101, outside its range of 0 to 100/],
    ["print('fine')", 'JE', /printed "fine"/],
    ["open('/etc/passwd')", 'JE', /PermissionError/],
  ])('%s', async (grader, verdict, note) => {
    const { judge } = await graded(grader);
    expect(await judge(failing())).toMatchObject({ verdict, points: 0, note: expect.stringMatching(note) });
  });
});

test.each([
  ['', 'sample/1', /sample\/1 fails.*on_reject: break/],
  ['on_reject: continue', 'secret/2', /secret\/2 fails.*accept_if_any_accepted/],
  ['on_reject: continue\ngrader_flags: min always_accept', 'secret/2', /secret\/2 fails.*lowest score/],
  ['range: 0 2', '', /is 3, outside its range of 0 to 2/],
])('with "%s", the result says why nothing is scored', async (settings, lost, note) => {
  const { judge } = await open(
    icpc('type: scoring', named('sample/1', 'secret/1', 'secret/2'), { 'data/testdata.yaml': settings }),
  );
  expect(await judge(failing(lost))).toMatchObject({ points: 0, note: expect.stringMatching(note) });
});

test.each([
  ['{score: 30}', '{score: 70, aggregation: min}', 100, 30],
  ['{score: 30}', '{score: 70, aggregation: sum}', 100, 65],
  ['{score: 30}', '{aggregation: sum}', 100, 65],
  ['{score: 30, require_pass: secret/b}', '{score: 70}', 100, 0],
  // In the draft's first form, the score is that of each test.
  ['{score: 30}', '{score: 35, aggregation: sum}', 100, 65],
  ['{score: 3}', '{score: 4, max_score: 8, aggregation: sum}', 11, 7],
])('the draft’s scoring of %s and %s', async (a, b, full, part) => {
  const { judge, problem } = await open(
    icpc('problem_format_version: 2023-07-draft\ntype: scoring', named('secret/a/1', 'secret/b/1', 'secret/b/2'), {
      'data/secret/a/testdata.yaml': `scoring: ${a}`,
      'data/secret/b/testdata.yaml': `scoring: ${b}`,
    }),
  );
  expect([problem.fullPoints(problem.tests()), problem.warnings]).toEqual([full, []]);
  expect((await judge(failing('secret/b/2'))).points).toBe(part);
});
