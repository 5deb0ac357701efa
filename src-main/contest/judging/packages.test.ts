import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { adder, icpc, modern, packageJudge, sums } from '../../problems/testing/packages.ts';
import { collect } from '../collect/collect.ts';
import { createContest } from '../setup/create.ts';
import { submissionDetail } from '../submissions/submissions.ts';
import { hand, judgeAll, open, places } from '../testing/contests.ts';

const { executor } = packageJudge();

async function judged(files, ...programs) {
  const folder = scratchFolder(Object.fromEntries(Object.entries(files).map(([path, data]) => [`p/${path}`, data])));
  const problems = [{ problem: join(folder, 'p') }];
  const contest = open((await createContest(join(folder, 'cup.tiltyard'), { problems }, executor)).path);
  const ids = programs.map((text, team) => hand(contest, `team ${team}`, text, { problem: 'p' }));
  await judgeAll(contest, executor);
  return { contest, results: ids.map((id) => submissionDetail(contest, id)) };
}

test('a contest takes its points from the package’s grader, and none that are out of range', async () => {
  const files = icpc('type: scoring', sums, {
    'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
    'data/secret/testdata.yaml': 'grading: custom\nrange: 0 100',
    'graders/g.py': 'print("AC", {"AC": 64, "WA": 7, "RTE": 101}[input().split()[0]])',
  });
  expect((await judged(files, adder, 'print(3)', 'exit(1)')).results).toMatchObject([
    { verdict: 'AC', points: 64 },
    { verdict: 'WA', points: 7 },
    { verdict: 'JE', message: expect.stringContaining('outside its range') },
  ]);
});

test('where a lower score is better, the field is measured by the grader’s', async () => {
  const files = icpc(
    'type: scoring\ngrading: {objective: min}',
    { 'secret/1': ['1 2', '3'] },
    {
      'data/secret/testdata.yaml': 'grading: custom',
      'graders/g.py': 'print("AC", 10 if input().startswith("AC") else 40)',
    },
  );
  const { contest } = await judged(files, adder, 'print(0)');
  expect(places(contest).map(([, , score]) => score)).toEqual([100, 25]);
});

test('a large test is kept in parts, and reaches the program whole, with its line ends changed', async () => {
  const lines = Array.from({ length: 400_000 }, (_, index) => index);
  const clean = `${lines.join('\n')}\n`;
  const files = {
    '1.in': `\ufeff${lines.join('\r\n')}\r\n`,
    '1.out': clean,
    'tiltyard.yaml': 'time_limit: 9\ncompare: exact',
  };
  const { contest, results } = await judged(
    files,
    'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())',
    'print(0)',
  );
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(contest.database.value('SELECT max(length(data)) FROM blobs')).toBe(1024 * 1024);
});

test('answers are collected from the teams’ folders like programs', async () => {
  const { contest } = await judged(
    icpc(modern('type: scoring submit-answer'), { 'secret/1': ['', 'a'], 'secret/2': ['', 'b'] }),
  );
  const path = scratchFolder({ 'Ada/1.out': 'a', 'Ada/2.out': 'b', 'Ben/p/2.txt': 'b', 'Cleo/p.py': 'print(1)' });
  await collect(contest.database, { path });
  await judgeAll(contest, executor);
  expect(
    places(contest)
      .map(([, , score]) => score)
      .filter(Boolean),
  ).toEqual([100, 50]);
  expect(contest.database.value('SELECT count(*) FROM submissions')).toBe(2);
});
