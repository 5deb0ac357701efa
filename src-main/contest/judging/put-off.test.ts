import { expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '../../../src-shared/games/random.ts';
import type { RunResult } from '../../../src-shared/run.ts';
import { rank } from '../../../src-shared/standings/board.ts';
import { ruleNames } from '../../../src-shared/standings/rules/index.ts';
import type { Standings } from '../../../src-shared/standings/table.ts';
import type { Executor } from '../../executor/executor.ts';
import { unpackBundle } from '../../platform/bundle.ts';
import { lastOf } from '../../platform/progress.ts';
import { tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { grade, randomPackage } from '../../problems/testing/random-package.ts';
import * as store from '../../store/index.ts';
import { lastChanges, reverseChanges } from '../changes/undo.ts';
import type { Contest } from '../contest.ts';
import { standingsOf } from '../results/standings.ts';
import { takeHomeOf } from '../results/take-home.ts';
import { updateProblem } from '../setup/problems.ts';
import { updateSettings } from '../setup/settings.ts';
import { submissionDetail } from '../submissions/submissions.ts';
import { hand, judgeAll, newContest, open, places, ScriptedExecutor } from '../testing/contests.ts';
import { lateFaults } from './judge-errors.ts';
import { queueState } from './queue.ts';
import { applyRejudge, previewRejudge, startRejudge } from './rejudge.ts';
import { judgeQueue, Scheduler } from './scheduler.ts';
import { Warmth } from './warmth.ts';

const judgeVerdicts = (contest: Contest, executor: Executor = new ScriptedExecutor()) =>
  lastOf(judgeQueue(contest, executor, undefined, { verdictsOnly: true }));
const runsOf = (contest: Contest, id: number) =>
  submissionDetail(contest, id)
    .tests.map(({ run }) => run?.verdict ?? '-')
    .join(' ');
const playedBy = ({ played }: ScriptedExecutor) =>
  played.map(({ players, test }) => players[0].name[0] + test.name).join(' ');
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

/** Each program's text is its results. They come back in any order. */
const reader = (random: Random): Executor => ({
  slots: 1 + random.below(5),
  close: async () => {},
  async run(job, blobs, signal) {
    for (let turns = random.below(4); turns >= 0; turns--) await new Promise(setImmediate);
    signal?.throwIfAborted();
    if (job.role) return grade(job, blobs);
    const results = JSON.parse(Buffer.from(unpackBundle(blobs.get(job.players[0].hash))[0].data).toString());
    return { results: [results[Number(job.test.name)]], replay: null, judgedBy: 'script' };
  },
});

/** All but what waits for the put-off tests: which submission stands for a cell without points, and their costs. */
const figures = (contest: Contest, { rows }: Standings) =>
  rows.map(({ cells, ...row }) => ({
    ...row,
    cells: cells.map(({ submission, verdict, time, cost, ...cell }) => ({
      ...cell,
      ...((cell.score > 0 || cell.solved) && { submission, verdict, time }),
      ...(cell.solved && !submissionDetail(contest, submission!).putOff && { cost }),
    })),
  }));

test.each(ruleNames)('under %s, the standings are the same with tests put off as with all played', async (rule) => {
  let putOff = 0;
  for (let seed = 0; seed < Number(process.env.TILTYARD_CONTESTS ?? 3); seed++) {
    const random = new Random('put off', rule, String(seed));
    const contest = await newContest({ rule, counting: seed % 3 === 2 ? 'last' : 'best' });
    const { database, blobs } = contest;
    const packages = database.write(() =>
      ['a', 'b', 'c'].map((id, index) => {
        const made = randomPackage(random, blobs);
        const { ref, limits, againstField, measure } = made.problem;
        const setup = store.storeSetup(database, { ref, limits, tests: made.tests });
        const stored = { ...store.readProblems(database)[0], id, position: index + 1, setup, againstField };
        store.writeProblem(database, { ...stored, better: measure.better });
        return { ...made, id };
      }),
    );
    // What the judge found before it put anything off: the problem's score of all the runs.
    const whole = new Map<number, object>();
    for (let count = 0; count < 18; count++) {
      const { problem, tests, results, id } = packages[count % 3];
      const all: RunResult[] = results();
      const runs = tests.map((test, index) => ({ test, result: all[index] }));
      const grader = await problem.runGrader!(runs, reader(random), { blobs });
      const { verdict, points, subtasks } = problem.score(runs, grader);
      const total = verdict === 'AC' || points > 0 ? points : null;
      const costs = all.map((run) =>
        grader && problem.againstField ? total : run.verdict === 'AC' ? (run.cost ?? 1) : null,
      );
      const result = { verdict, points, subtasks, costs, tests: tests.map(({ hash }) => hash) };
      whole.set(hand(contest, `team ${random.below(3)}`, JSON.stringify(all), { problem: id }), result);
    }
    const expected = () => {
      const facts = contest.read((ledger) => ledger.facts());
      return rank({ ...facts, attempts: facts.attempts.map((each) => ({ ...each, result: whole.get(each.id) })) });
    };

    await judgeVerdicts(contest, reader(random));
    const early = standingsOf(contest);
    putOff += queueState(contest).putOff;
    expect(figures(contest, early), `seed ${seed}`).toEqual(figures(contest, expected()));
    const other = ruleNames[(ruleNames.indexOf(rule) + 1 + (seed % 3)) % ruleNames.length];
    if (seed % 2 === 1) {
      updateSettings(database, { rule: other });
      await judgeVerdicts(contest, reader(random));
      expect(figures(contest, standingsOf(contest)), `seed ${seed}, then ${other}`).toEqual(
        figures(contest, expected()),
      );
      updateSettings(database, { rule });
    }
    await judgeAll(contest, reader(random));
    expect(standingsOf(contest).rows, `seed ${seed}`).toEqual(expected().rows);
    expect(database.count('SELECT count(*) FROM runs')).toBe(6 * packages.flatMap(({ tests }) => tests).length);
  }
  // Against the field, every test counts.
  expect(putOff > 0).toBe(rule !== 'relative');
});

test('put-off tests wait for all results, outlast a restart, and a judge error among them takes nothing back', async () => {
  const contest = await newContest({ rule: 'icpc' });
  const ids = [hand(contest, 'a', 'TLE JE 1'), hand(contest, 'b', '1 WA RTE')];
  const executor = new ScriptedExecutor();
  await judgeVerdicts(contest, executor);
  expect([playedBy(executor), queueState(contest)]).toMatchObject(['a0 b0 b1', { state: 'idle', putOff: 2 }]);
  expect(submissionDetail(contest, ids[1])).toMatchObject({ state: 'done', verdict: 'WA', points: 0, putOff: true });
  expect(takeHomeOf(contest, '1').submissions).toMatchObject([{ putOff: 2 }]);
  await contest.close();

  const again = open(contest.file);
  await judgeAll(again, executor);
  expect(playedBy(executor)).toBe('a0 b0 b1 a1 a2 b2');
  expect(ids.map((id) => runsOf(again, id))).toEqual(['TLE JE AC', 'AC WA RTE']);
  expect(submissionDetail(again, ids[0])).toMatchObject({
    verdict: 'TLE',
    putOff: false,
    message: expect.stringContaining('the result stands'),
  });
  expect(queueState(again)).toMatchObject({ putOff: 0, judgeErrors: { count: 0 } });
  expect(lateFaults(again.database)).toEqual([ids[0]]);
  // Now that test does matter.
  updateSettings(again.database, { rule: 'relative' });
  await judgeAll(again, executor);
  expect(ids.map((id) => submissionDetail(again, id).verdict)).toEqual(['JE', 'WA']);
});

test('a mean cost is left out while tests are put off, and is that of all won tests once they are played', async () => {
  const contest = await newContest();
  const [, second] = [hand(contest, 'a', '9 WA WA'), hand(contest, 'a', 'RTE 2 4')];
  const cell = () => standingsOf(contest).rows[0].cells[0];
  await judgeVerdicts(contest);
  expect(cell()).toMatchObject({ score: 0, cost: null });
  await judgeAll(contest, new ScriptedExecutor());
  expect(cell()).toMatchObject({ score: 0, cost: 3, submission: second, verdict: 'RTE' });
});

test('a put-off test that is running gives way to a submission', async () => {
  const contest = await newContest();
  const lost = hand(contest, 'a', 'WA');
  await judgeVerdicts(contest);
  const executor = new ScriptedExecutor();
  executor.gate = new Promise(() => {});
  const judge = new Scheduler(contest, executor);
  onTestFinished(() => judge.stop());
  expect([submissionDetail(contest, lost).state, judge.state().active]).toEqual(['done', []]);
  executor.gate = undefined;
  hand(contest, 'b', '1');
  await judge.drained();
  expect(playedBy(executor)).toBe('a1 b0 b1 b2 a1 a2');
});

test('a rule that needs more makes a result pending, never wrong, and an undo brings it back', async () => {
  const contest = await newContest({ rule: 'icpc' });
  const { database } = contest;
  const id = hand(contest, 'a', 'WA 1 1');
  await judgeVerdicts(contest);
  const rejudge = startRejudge(database, {});
  await judgeVerdicts(contest);
  expect(previewRejudge(contest, rejudge.id)).toMatchObject({ state: 'ready', verdicts: [], ranks: [] });
  applyRejudge(database, rejudge.id);

  expect(updateSettings(database, { rule: 'relative' })).toEqual([expect.stringContaining('1 submission is pending')]);
  const judgements = [{ points: null }, { verdict: 'WA', points: null }];
  expect(submissionDetail(contest, id)).toMatchObject({ state: 'waiting', verdict: null, points: null, judgements });
  const [change] = lastChanges(database, 1);
  reverseChanges(database, 'undo', [change]);
  expect(submissionDetail(contest, id)).toMatchObject({ state: 'done', verdict: 'WA' });
  reverseChanges(database, 'redo', [change]);
  const executor = new ScriptedExecutor();
  await judgeVerdicts(contest, executor);
  expect([playedBy(executor), places(contest)]).toEqual(['a1 a2', [[1, 'a', expect.closeTo(66.667)]]]);
  reverseChanges(database, 'undo', [change]);
  expect(places(contest)).toEqual([[1, 'a', 0]]);
});

test('points that are not certain are not shown, and put-off tests keep the limits of their judgement', async () => {
  const contest = await newContest({ rule: 'icpc', problems: [{ problem: 'maze', size: 'classroom' }] });
  const id = hand(contest, 'a', 'WA', { problem: 'maze' });
  const executor = new ScriptedExecutor();
  await judgeVerdicts(contest, executor);
  expect(submissionDetail(contest, id)).toMatchObject({ verdict: 'WA', points: null });
  await updateProblem(contest.database, 'maze', { limits: { cpuMs: 77 } });
  await judgeAll(contest, executor);
  expect(submissionDetail(contest, id)).toMatchObject({ verdict: 'WA', points: 0, stale: true });
  expect(new Set(executor.played.map(({ limits }) => limits.cpuMs)).size).toBe(1);
});

test('a slow program steps back for quick ones, and gives up its second slot to a newcomer', async () => {
  const contest = await newContest();
  for (const [team, text] of Object.entries({ s: '1 takes=9000', t: '1 takes=3000', a: '1', b: '1' }))
    hand(contest, team, text);
  const executor = new ScriptedExecutor();
  await judgeAll(contest, executor);
  expect(playedBy(executor)).toBe('s0 t0 a0 a1 a2 b0 b1 b2 t1 t2 s1 s2');

  const wide = new ScriptedExecutor();
  wide.slots = 2;
  const run = wide.run.bind(wide);
  wide.run = (job, ...rest) => {
    wide.gate = job.players[0].name === 'u.py' && job.test.name !== '0' ? new Promise(() => {}) : undefined;
    return run(job, ...rest);
  };
  hand(contest, 'u', '1 takes=9000');
  const judge = new Scheduler(contest, wide);
  onTestFinished(() => judge.stop());
  await until(() => expect(playedBy(wide)).toBe('u0 u1 u2'));
  hand(contest, 'c', '1');
  await until(() => expect(playedBy(wide)).toBe('u0 u1 u2 c0 c1 c2 u2'));
});

test('a team’s repeated program gets the known result, but not on other limits, from another team or in a rejudge', async () => {
  const contest = await newContest();
  const played = async (...teams: string[]) => {
    const executor = new ScriptedExecutor();
    const ids = teams.map((team) => hand(contest, team, '3 4 5'));
    await judgeAll(contest, executor);
    return [executor.played.length, ...ids.map((id) => submissionDetail(contest, id).takenFrom)];
  };
  expect(await played('a', 'a')).toEqual([3, null, 1]);
  expect(await played('b', 'a')).toEqual([3, null, 1]);
  expect(submissionDetail(contest, 4)).toMatchObject({
    verdict: 'AC',
    tests: [3, 4, 5].map((cost) => ({ run: { cost, hasReplay: true } })),
  });
  await updateProblem(contest.database, 'string', { limits: { cpuMs: 77 } });
  expect(await played('a')).toEqual([3, null]);
  startRejudge(contest.database, { submission: 2 });
  expect(await played()).toEqual([3]);
});

test('a result that is being rejudged is not known, and the one that was played last is', async () => {
  const contest = await newContest();
  const again = async () => {
    const id = hand(contest, 'a', '1');
    await judgeAll(contest, new ScriptedExecutor());
    return submissionDetail(contest, id).takenFrom;
  };
  expect([await again(), await again()]).toEqual([null, 1]);
  const rejudge = startRejudge(contest.database, { submission: 2 });
  expect(await again()).toBeNull();
  applyRejudge(contest.database, rejudge.id);
  expect(await again()).toBe(3);
});

test('a submission with put-off tests counts once, however often it was rejudged', async () => {
  const contest = await newContest();
  hand(contest, 'a', 'WA');
  await judgeVerdicts(contest);
  startRejudge(contest.database, {});
  await judgeVerdicts(contest);
  expect(queueState(contest).putOff).toBe(1);
});

test('an open contest has its validators built once, before any submission', async () => {
  const files = { '1.in': '1', '1.out': '1', 'checker.py': 'pass' };
  const contest = await newContest({ problems: [{ problem: scratchFolder(files) }] });
  const keepWarm = vi.fn<(until: AbortSignal) => void>();
  const executor = Object.assign(new ScriptedExecutor(), { keepWarm });
  const warmth = new Warmth(contest.database, executor);
  warmth.refresh();
  warmth.refresh();
  await until(() => expect(executor.played).toMatchObject([{ role: 'build', players: [{ name: 'checker.py' }] }]));
  const clock = { start: 0, lengthMs: 1000, freezeMs: 0, pauses: [], thawed: false };
  contest.database.write(() =>
    store.writeSettings(contest.database, { ...store.readSettings(contest.database), clock }),
  );
  warmth.refresh();
  expect(keepWarm.mock.calls.map(([hold]) => hold.aborted)).toEqual([true]);
  expect(executor.played).toHaveLength(1);
});

test('a frozen result is never the known one', async () => {
  const clock = { start: 0, lengthMs: 100_000, freezeMs: 50_000, pauses: [], thawed: false };
  const contest = await newContest({ clock });
  const ids = [60_000, 70_000, 10_000, 80_000].map((at) => hand(contest, 'a', '1', { at }));
  await judgeAll(contest, new ScriptedExecutor());
  expect(ids.map((id) => submissionDetail(contest, id).takenFrom)).toEqual([null, null, null, ids[2]]);
});

test('contest judge --verdicts-only leaves tests that a later contest judge plays', async () => {
  const contest = await newContest();
  const program = `${scratchFolder({ 'wrong.py': 'print("! zzzz")' })}/wrong.py`;
  await tiltyard('contest', 'submit', contest.file, 'Ada', 'string', program);
  const { stdout } = await tiltyard('contest', 'judge', contest.file, '--verdicts-only', '--jobs', '1', '--json');
  expect([JSON.parse(stdout), runsOf(contest, 1)]).toEqual([{ judged: 1, judgeErrors: 0, putOff: 1 }, 'WA - -']);
  await tiltyard('contest', 'rejudge', contest.file, '--verdicts-only', '--jobs', '1', '--apply');
  expect([submissionDetail(contest, 1).judgements.length, runsOf(contest, 1)]).toEqual([2, 'WA - -']);
  const { stderr } = await tiltyard('contest', 'settings', contest.file, '--rule', 'relative');
  expect(stderr).toContain('1 submission is pending');
  updateSettings(contest.database, { rule: 'points' });
  expect(await tiltyard('contest', 'judge', contest.file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Played the put-off tests of 1 submission.'),
  });
  expect(runsOf(contest, 1)).toBe('WA WA WA');
});
