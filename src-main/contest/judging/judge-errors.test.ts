import { expect, onTestFinished, test, vi } from 'vitest';
import { unjudged } from '../../judge/job.ts';
import { tiltyard } from '../../platform/testing/cli.ts';
import { submissionDetail } from '../submissions/submissions.ts';
import { hand, judgeAll, newContest, places, ScriptedExecutor } from '../testing/contests.ts';
import { mendJudgeErrors, retryJudgeErrors } from './judge-errors.ts';
import { queueState } from './queue.ts';
import { ignoreSubmission, overrideResult } from './rulings.ts';
import { Scheduler } from './scheduler.ts';

const { signal } = new AbortController();

/** Each team's submission has met the error "No compiler.", but that of `z`, which fails for good. */
async function unlucky(teams: string) {
  const contest = await newContest();
  const ids = [...teams].map((team) => hand(contest, team, team === 'z' ? '1 JE 1' : '1'));
  const executor = new ScriptedExecutor();
  const working = executor.run.bind(executor);
  const broken = vi
    .spyOn(executor, 'run')
    .mockImplementation(async (job, ...rest) =>
      job.players[0].name === 'z.py' ? working(job, ...rest) : unjudged(job, 'JE', 'No compiler.'),
    );
  await judgeAll(contest, executor);
  return { contest, ids, executor, broken };
}

test('a cause that lasts costs one run a round, and changes nothing', async () => {
  const { contest, ids, executor, broken } = await unlucky('zab');
  expect(queueState(contest).judgeErrors).toEqual({
    count: 3,
    causes: [
      { submission: ids[1], message: 'No compiler.' },
      { submission: ids[0], message: 'JE on 1' },
    ],
  });
  const revision = contest.database.revision();
  broken.mockClear();
  await mendJudgeErrors(contest.database, executor, signal, 1);
  expect(broken.mock.calls.map(([{ players, test }]) => `${players[0].name} ${test.name}`)).toEqual([
    'b.py 0',
    'z.py 1',
  ]);
  expect(contest.database.revision()).toBe(revision);
});

test('once a cause is gone, its submissions are judged without anyone asking', async () => {
  const { contest, ids } = await unlucky('zab');
  const scheduler = new Scheduler(contest, new ScriptedExecutor());
  onTestFinished(() => scheduler.stop());
  await vi.waitFor(() => expect(places(contest).map(([, , score]) => score)).toEqual([100, 100, 0]), 60_000);
  expect(scheduler.state().judgeErrors).toMatchObject({ count: 1, causes: [{ submission: ids[0] }] });
});

test('trying again leaves alone what the host has ruled on, and queues nothing twice', async () => {
  const { contest, ids } = await unlucky('abc');
  overrideResult(contest.database, { submission: ids[0], verdict: 'WA', reason: 'by hand' });
  ignoreSubmission(contest.database, { submission: ids[1], ignored: true, reason: 'a test' });
  expect([retryJudgeErrors(contest.database), retryJudgeErrors(contest.database)]).toEqual([1, 0]);
  await judgeAll(contest, new ScriptedExecutor());
  expect(ids.map((id) => submissionDetail(contest, id).verdict)).toEqual(['WA', 'JE', 'AC']);
});

test('the command line tells of them, retries them, and judges those whose cause is gone', async () => {
  const [asked, unasked] = [(await unlucky('a')).contest.file, (await unlucky('a')).contest.file];
  expect((await tiltyard('contest', 'queue', asked)).stdout).toMatch(/1 submission waits[^]*1: No compiler\./);
  expect(JSON.parse((await tiltyard('contest', 'queue', asked, 'retry', '--json')).stdout)).toMatchObject({
    waiting: 1,
    judgeErrors: { count: 0 },
  });
  expect(JSON.parse((await tiltyard('contest', 'judge', unasked, '--json')).stdout)).toEqual({
    judged: 1,
    judgeErrors: 0,
  });
});
