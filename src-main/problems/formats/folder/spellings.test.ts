import { expect, test } from 'vitest';
import { type Files, packageJudge } from '../../testing/packages.ts';

const { open } = packageJudge();
/** Test n holds n, and so does its answer. */
const echoes = (...names: string[]): Files =>
  Object.fromEntries(names.flatMap((name, n) => ['in', 'out'].map((ending) => [`${name}.${ending}`, `${n}\n`])));

test('a group is one group however its tests and its points spell it', async () => {
  const { judge } = await open({
    ...echoes('subtask1_a', 'subtask2_a', 'Subtask2_b', 'subtask_02_c'),
    'tiltyard.yaml': 'time_limit: 5\ngroups: { Subtask 1: 10, subtask2: 90 }',
  });
  expect((await judge('print(min(int(input()), 2))')).points).toBe(10);
});

test('the backup of a test is named as unused, and is no test without an answer', async () => {
  const { problem } = await open({ ...echoes('1', '2'), '1.in.bak': '', '2.out.orig': '' });
  expect(problem.warnings).toContain('These files are not used: 1.in.bak, 2.out.orig.');
});

test.each(['tiltyard.yml', 'Tiltyard.YAML', 'tiltyard.yaml.txt'])('%s holds the settings too', async (name) => {
  const icpc = { 'data/secret/1.in': '1', 'data/secret/1.ans': '1' };
  for (const tests of [echoes('1', '2'), icpc]) {
    const { problem } = await open({ ...tests, [name]: 'time_limit: 7' });
    expect(problem.limits.cpuMs).toBe(7000);
  }
});

test('two files of settings are refused', async () => {
  await expect(open({ ...echoes('1'), 'tiltyard.yaml': '', 'tiltyard.yml': '' })).rejects.toThrow('Remove one');
});

test('a checker with a longer name is used or asked about, and never taken for the solution', async () => {
  const tests = { ...echoes('1', '2'), 'tiltyard.yaml': 'time_limit: 5' };
  const { problem, judge } = await open({
    ...tests,
    'sum_checker.c': '#include "testlib.h"\nint main() { return 0; }',
    'testlib.h': '',
  });
  expect(problem.warnings.join()).not.toContain('Solutions');
  expect((await judge('print(7)')).points).toBe(100);
  await expect(open({ ...tests, 'checker2.py': '' })).rejects.toThrow('call it checker.py');
});

test.each([
  [['01.in', '1.out', '02.in', '2.out']],
  [['I.1', 'O.1', 'I.2', 'O.2']],
  [['1.in', '1.out', '01.in', '01.out']],
])('%s are two tests', async (names) => {
  const { problem, judge } = await open(Object.fromEntries(names.map((name, at) => [name, `${at >> 1}\n`])));
  expect(problem.tests({ seed: '', size: 'full' })).toHaveLength(2);
  expect((await judge('print(input())')).points).toBe(100);
});

test('tests of one number are a group only once the settings say so', async () => {
  const tests = echoes('sum1a', 'sum1b', 'sum2', 'sum3a');
  const wrongOnSecond = 'n = int(input())\nprint(n + (n == 1))';
  const plain = await open(tests);
  expect(plain.problem.warnings.join()).toContain('If tests of one number are a group');
  expect((await plain.judge(wrongOnSecond)).points).toBe(75);
  const grouped = await open({ ...tests, 'tiltyard.yaml': 'groups: { 1: 10, 2: 30, 3: 60 }' });
  expect((await grouped.judge(wrongOnSecond)).points).toBe(90);
});

test('a lone group can be given its points', async () => {
  const { judge } = await open({ ...echoes('subtask1_a', 'subtask1_b'), 'tiltyard.yaml': 'groups: { subtask1: 40 }' });
  expect((await judge('print(input())')).points).toBe(40);
});
