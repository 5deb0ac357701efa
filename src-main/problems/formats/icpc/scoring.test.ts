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
