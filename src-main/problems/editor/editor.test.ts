import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyProblem, type SimpleProblem } from '../../../src-shared/simple-problem.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { adder, icpc, modern, packageJudge, sums } from '../testing/packages.ts';
import { createSimplePackage, openSimpleProblem, readTypedTests, remakeAnswers, saveSimpleProblem } from './editor.ts';

const { open } = packageJudge();
const sum = (n: number) => ({ input: `${n} ${n}\n`, answer: `${2 * n}\n` });
const grouped: SimpleProblem = {
  ...emptyProblem(),
  name: 'Yes: "a" #1',
  statement: 'Add.\n',
  compare: 'case',
  tolerance: 0.01,
  samples: [sum(9)],
  groups: [
    { marks: 30, whole: true, tests: [sum(1), sum(2)] },
    { marks: 40, whole: false, tests: [sum(2), sum(3), sum(4), sum(5)] },
  ],
  solution: { extension: '.py', source: adder },
};

test('what is saved is judged as it was typed, and opens again the same', async () => {
  const folder = join(scratchFolder(), 'sum');
  await saveSimpleProblem(folder, grouped);
  expect(await openSimpleProblem(folder)).toEqual(grouped);
  const { problem, judge } = await open(folder);
  expect([problem.title, problem.warnings]).toEqual([grouped.name, []]);
  expect((await judge('a, b = map(int, input().split())\nprint(a + b + (1 if a == 2 else 0.001))')).points).toBe(30);
  expect((await judge(adder)).points).toBe(70);
});

test('saving again removes the tests that are gone, and keeps other files and the uuid', async () => {
  const folder = join(scratchFolder(), 'sum');
  await saveSimpleProblem(folder, grouped);
  const uuid = /uuid: .*/.exec(readFileSync(join(folder, 'problem.yaml'), 'utf8'))![0];
  writeFileSync(join(folder, 'statement', 'picture.png'), '');
  const smaller = { ...grouped, groups: grouped.groups.slice(0, 1) };
  await expect(saveSimpleProblem(folder, smaller)).rejects.toThrow('is not empty');
  await saveSimpleProblem(folder, smaller, true);
  expect(await openSimpleProblem(folder)).toEqual(smaller);
  expect(existsSync(join(folder, 'statement', 'picture.png'))).toBe(true);
  expect(readFileSync(join(folder, 'problem.yaml'), 'utf8')).toContain(uuid);
});

test('a package of which it would lose something is neither opened nor written over', async () => {
  const folder = scratchFolder(icpc(modern('limits: {output: 1}'), sums));
  await expect(openSimpleProblem(folder)).rejects.toThrow('would lose');
  await expect(saveSimpleProblem(folder, grouped, true)).rejects.toThrow('would lose');
  const unanswered = { ...grouped, samples: [{ input: '1 1', answer: '' }] };
  await expect(saveSimpleProblem(scratchFolder(), unanswered)).rejects.toThrow('Sample 1 has no answer');
});

test('saving removes no test that the editor did not show', async () => {
  const folder = join(scratchFolder(), 'sum');
  const [ignored, ungrouped] = ['-1.in', 'mine.in'].map((name) => join(folder, 'data', 'secret', name));
  await saveSimpleProblem(folder, grouped);
  writeFileSync(ignored, '-1 -1\n');
  await saveSimpleProblem(folder, grouped, true);
  expect(existsSync(ignored)).toBe(true);
  writeFileSync(ungrouped, '20 22\n');
  await expect(saveSimpleProblem(folder, grouped, true)).rejects.toThrow('would lose');
});

test('an input that is added by hand gets its answer from the solution', async () => {
  const folder = scratchFolder();
  await createSimplePackage(folder);
  writeFileSync(join(folder, 'data', 'secret', 'mine.in'), '20 22\n');
  expect(await remakeAnswers(folder)).toBe(6);
  expect((await openSimpleProblem(folder)).groups[0].tests.at(-1)).toEqual({ input: '20 22\n', answer: '42\n' });
  writeFileSync(join(folder, 'data', 'secret', 'odd.in'), 'x\n');
  await expect(remakeAnswers(folder)).rejects.toThrow('Test 6: the solution gets RTE');
});

test('dropped files pair up, with or without their answers', async () => {
  const folder = scratchFolder({ '10.in': 'b\r\n', '2.in': 'a', '2.out': 'A', 'notes.md': '' });
  expect(await readTypedTests(['10.in', '2.in', '2.out', 'notes.md'].map((name) => join(folder, name)))).toEqual({
    tests: [
      { input: 'a', answer: 'A', sample: false },
      { input: 'b\n', answer: '', sample: false },
    ],
    unused: ['notes.md'],
  });
});
