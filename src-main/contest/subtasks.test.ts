import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportContest } from '../clics/export.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { packageJudge } from '../problems/testing/packages.ts';
import { applyRejudge, startRejudge } from './judging/rejudge.ts';
import { overrideResult } from './judging/rulings.ts';
import { submissionDetail } from './submissions/submissions.ts';
import { hand, judgeAll, newContest, open, places } from './testing/contests.ts';

const { executor } = packageJudge();

test('a team keeps its best on each subtask, through a freeze, a rejudge and an override', async () => {
  const folder = scratchFolder({
    'two/task.yaml': 'name: two\ntime_limit: 5\nmemory_limit: 256\ninfile: ""\noutfile: ""\n',
    'two/gen/GEN': '#ST: 30\na\n#ST: 70\nb\n',
    ...Object.fromEntries(
      [0, 1].flatMap((at) => ['input', 'output'].map((kind) => [`two/${kind}/${kind}${at}.txt`, `${at}\n`])),
    ),
  });
  const start = Date.UTC(2020, 0, 1);
  const clock = { start, lengthMs: 60_000, freezeMs: 30_000, pauses: [], thawed: false };
  const contest = await newContest({ problems: [{ problem: `${folder}/two` }], rule: 'subtasks', clock });
  hand(contest, 'Ann', 'print(0)', { problem: 'two', at: start + 1000 });
  hand(contest, 'Ann', 'print(1)', { problem: 'two', at: start + 40_000 });
  await judgeAll(contest, executor);
  expect(places(contest)).toEqual([[1, 'Ann', 100]]);
  expect(contest.read((ledger) => ledger.board({ frozenFrom: 30_000 }).standings().rows[0].score)).toBe(30);
  expect(submissionDetail(contest, 2).subtasks.map(({ points }) => points)).toEqual([0, 70]);

  const { folder: exported } = await exportContest(contest, `${folder}/clics`);
  expect(JSON.parse(readFileSync(`${exported}/judgements.json`, 'utf8'))).toMatchObject([
    { score: 30 },
    { score: 100 },
  ]);

  const rejudge = startRejudge(contest.database, { submission: 1 });
  await judgeAll(contest, executor);
  applyRejudge(contest.database, rejudge.id);
  // As an older Tiltyard left it.
  contest.database.write(() => contest.database.run('UPDATE judgements SET subtasks = NULL'));
  await contest.close();
  const again = open(contest.file);
  expect(places(again)).toEqual([[1, 'Ann', 100]]);
  overrideResult(again.database, { submission: 2, verdict: 'WA', points: 45, reason: 'Copied in part' });
  expect(places(again)).toEqual([[1, 'Ann', 45]]);
});
