import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { programFromFiles } from '../../judge/languages/program.ts';
import { MemoryBlobs } from '../../platform/blobs.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { claimNext } from '../../store/queue.ts';
import { replayBytes } from '../../store/replays.ts';
import { trialsOf } from '../../store/trials.ts';
import type { Contest } from '../contest.ts';
import { updateSettings } from '../setup/settings.ts';
import { replayOf, submissionDetail } from '../submissions/submissions.ts';
import { hand, judgeAll, newContest, open, places, ScriptedExecutor } from '../testing/contests.ts';
import { cancelJudging, pauseQueue } from './queue.ts';
import { startRejudge } from './rejudge.ts';
import { Scheduler } from './scheduler.ts';
import { orderTrial } from './trials.ts';

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 5 });
const order = ({ played }: ScriptedExecutor) =>
  played
    .filter(({ test }) => test.name === '0')
    .map(({ players }) => players[0].name[0])
    .join('');

function inBackground(contest: Contest, executor = new ScriptedExecutor()) {
  const judge = new Scheduler(contest, executor);
  onTestFinished(() => judge.stop());
  return judge;
}

function gated() {
  const executor = new ScriptedExecutor();
  let release!: () => void;
  executor.gate = new Promise<void>((resolve) => (release = resolve));
  return { executor, release };
}

test('teams take turns, and a rejudge waits for first judgements', async () => {
  const contest = await newContest();
  const first = hand(contest, 'z', '1');
  await judgeAll(contest, new ScriptedExecutor());
  startRejudge(contest.database, { submission: first });
  const ids = [...'aaaabbc'].map((team, index) => hand(contest, team, `${index + 1}`));
  expect(submissionDetail(contest, ids.at(-1)!).ahead).toBe(2);
  const executor = new ScriptedExecutor();
  await judgeAll(contest, executor);
  expect(order(executor)).toBe('abcabaaz');
});

test('a compile error ends the judging, and a judge error leaves the submission pending', async () => {
  const contest = await newContest();
  const [broken, unlucky] = [hand(contest, 'broken', 'CE'), hand(contest, 'unlucky', '1 JE 1')];
  const executor = new ScriptedExecutor();
  await judgeAll(contest, executor);
  expect(executor.played).toHaveLength(3);
  expect(submissionDetail(contest, broken)).toMatchObject({ verdict: 'CE', message: 'CE on 0', worstRun: null });
  expect(submissionDetail(contest, unlucky)).toMatchObject({ verdict: 'JE', message: 'JE on 1' });
});

test('samples run first without scoring, and a token sent twice is stored once', async () => {
  const contest = await newContest();
  const id = hand(contest, 'a', '1 2 3 WA', { withSamples: true, token: 't' });
  expect(hand(contest, 'a', '1 2 3 WA', { token: 't' })).toBe(id);
  await judgeAll(contest, new ScriptedExecutor());
  const { verdict, tests } = submissionDetail(contest, id);
  expect(tests.map(({ sample, run }) => [sample, run?.verdict])).toEqual([
    [true, 'WA'],
    [true, 'WA'],
    [false, 'AC'],
    [false, 'AC'],
    [false, 'AC'],
  ]);
  expect(verdict).toBe('AC');
});

test('a pause from another connection lets the run under way finish, and resuming plays only the rest', async () => {
  const contest = await newContest();
  const other = open(contest.file);
  const { executor, release } = gated();
  hand(contest, 'a', '1');
  const judge = inBackground(contest, executor);
  pauseQueue(other.database, true);
  release();
  await expect(judge.drained()).rejects.toThrow('paused');
  expect(judge.state()).toMatchObject({ state: 'paused', waiting: 1, runsDone: 1, runsTotal: 3, active: [] });
  pauseQueue(other.database, false);
  await until(() => expect(places(other)).toEqual([[1, 'a', 100]]));
  expect(executor.played.map((job) => job.test.name)).toEqual(['0', '1', '2']);
});

test('cancelling stops the run under way, and the queue goes on', async () => {
  const contest = await newContest();
  const { executor } = gated();
  const [stuck, next] = [hand(contest, 'a', '1'), hand(contest, 'b', '1')];
  const judge = inBackground(contest, executor);
  expect(judge.state().active).toMatchObject([{ submission: stuck, team: 'a' }]);
  executor.gate = undefined;
  cancelJudging(contest.database, stuck);
  await judge.drained();
  expect([stuck, next].map((id) => submissionDetail(contest, id).state)).toEqual(['cancelled', 'done']);
});

test('the claim of a judge that has gone silent is taken over, and that of a live one is not', async () => {
  const contest = await newContest();
  const ids = [hand(contest, 'a', '1'), hand(contest, 'b', '1')];
  const { database } = contest;
  database.write(() => claimNext(database, { id: 'live', host: 'elsewhere', pid: 1, seenAt: Date.now() }));
  database.write(() => claimNext(database, { id: 'silent', host: 'elsewhere', pid: 1, seenAt: Date.now() - 60_000 }));
  inBackground(contest);
  await until(() => expect(ids.map((id) => submissionDetail(contest, id).state)).toEqual(['judging', 'done']));
});

test('a copy from elsewhere runs nothing until the user asks', async () => {
  const original = await newContest();
  hand(original, 'a', '1');
  await original.close();
  const copy = join(scratchFolder(), 'theirs.tiltyard');
  copyFileSync(original.file, copy);
  const [contest, executor] = [open(copy), new ScriptedExecutor()];
  const judge = inBackground(contest, executor);
  expect([judge.state().state, executor.played]).toEqual(['untrusted', []]);
  judge.allow();
  await judge.drained();
  expect(places(contest)).toEqual([[1, 'a', 100]]);
  expect(inBackground(contest).state().state).toBe('idle');
});

test.each([true, false])(
  'a full disk stops the queue with a message, until there is room (asked: %s)',
  async (asked) => {
    const contest = await newContest();
    for (const team of 'abcdefgh') hand(contest, team, '1');
    contest.database.exec('PRAGMA max_page_count = 1');
    const judge = inBackground(contest);
    await expect(judge.drained()).rejects.toThrow('the disk is full');
    expect(judge.state()).toMatchObject({ state: 'paused', error: expect.stringContaining('the disk is full') });
    contest.database.exec('PRAGMA max_page_count = 100000');
    if (asked) {
      judge.allow();
      await judge.drained();
    }
    await until(() => expect(judge.state()).toMatchObject({ state: 'idle', error: null }));
    expect(places(contest).map(([, , score]) => score)).toEqual(Array(8).fill(100));
    expect(contest.database.count('SELECT count(*) FROM runs')).toBe(24);
  },
);

test('over the budget, the replays of first failures and worst tests go last', async () => {
  const contest = await newContest({ replayBudgetMb: 4 / 1024 });
  const ids = [hand(contest, 'a', '5 9 7'), hand(contest, 'b', '3 WA WA')];
  const kept = () =>
    ids.map((id) =>
      submissionDetail(contest, id)
        .tests.map(({ run }) => Number(run!.hasReplay))
        .join(''),
    );
  await judgeAll(contest, new ScriptedExecutor());
  expect(kept()).toEqual(['010', '111']);
  updateSettings(contest.database, { replayBudgetMb: 3 / 1024 });
  expect([kept(), replayBytes(contest.database)]).toEqual([['010', '110'], 3072]);
  expect(() => replayOf(contest, submissionDetail(contest, ids[0]).tests[0].run!.id)).toThrow('budget');
});

test('a trial run is played once among several schedulers, beside a submission that holds the only slot', async () => {
  const contest = await newContest();
  const [executor, blobs] = [new ScriptedExecutor(), new MemoryBlobs()];
  const { promise: gate, resolve: letThrough } = Promise.withResolvers();
  executor.gate = gate;
  hand(contest, 'a', '1');
  const program = programFromFiles('trial.py', [{ path: 'trial.py', data: Buffer.from('WA') }], blobs);
  orderTrial(contest.database, { team: '1', problem: 'string', program, blobs, token: 't' }, { sample: 'sample-1' });
  const trialsPlayed = () => executor.played.filter(({ players }) => players[0].name === 'trial.py').length;

  const [first, second] = [new Scheduler(contest, executor), new Scheduler(contest, executor)];
  onTestFinished(() => second.stop());
  expect([executor.played.length, trialsPlayed()]).toEqual([2, 1]);
  // What a scheduler has claimed goes back when it stops.
  await first.stop();
  letThrough(null);
  await vi.waitFor(
    () => expect(trialsOf(contest.database, '1')).toMatchObject([{ result: { verdict: 'WA' } }]),
    30_000,
  );
  expect(trialsPlayed()).toBe(2);
});
