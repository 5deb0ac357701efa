import { evaluate, type Grader, type Problem, restoreProblem } from '../../problems/index.ts';
import type { Database, JudgementRow } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { type Claim, type Lane, unlessUnreadable } from './claims.ts';
import { isLost, findingOf, unplayedFinding, withTest, worstWon } from './finding.ts';

function finish(database: Database, problem: Problem, id: number, grader?: Grader): void {
  const runs = store.runsOf(database, id);
  const scored = runs.filter((run) => run.position >= 0);
  store.finishJudgement(database, id, findingOf(problem, scored, grader));
  const telling = [runs.find(isLost), scored.find(isLost), worstWon(scored, problem.measure.better)];
  store.valueReplays(
    database,
    id,
    telling.flatMap((run) => run?.id ?? []),
  );
  store.trimReplays(database, store.readSettings(database).replayBudgetMb);
}

/** The runs that a judgement still lacks. */
function plan(database: Database, { id, submission, setup, withSamples, judge }: JudgementRow): Claim {
  const program = store.readProgram(database, submission);
  if (!program || setup === null) throw new Error('the contest lacks its program or its tests.');
  const { ref, limits, tests } = store.readSetup(database, setup);
  const blobs = new store.StoredBlobs(database);
  const problem = restoreProblem(ref, blobs);
  const samples = withSamples && !tests.some((test) => test.sample) ? problem.samples() : [];
  const earlier = store.runsOf(database, id);
  const recorded = new Set(earlier.map((run) => run.position));
  const record = store.readSettings(database).replayBudgetMb > 0;

  const lacking = [...samples, ...tests]
    .map((test, index) => ({ test, position: index - samples.length }))
    .filter(({ position }) => !recorded.has(position));
  if (lacking.length === 0) throw new Error('the problem has no tests.');
  let left = lacking.length;
  const scored = earlier.filter((run) => run.position >= 0).map(withTest);
  let grader: Grader | undefined;
  return {
    isHeld: () => store.readJudgement(database, id)?.judge === judge,
    todo: lacking.map(({ test, position }) => ({
      async play(executor, signal) {
        const run = await evaluate(executor, problem, program, test, { blobs, limits, record, signal });
        if (position >= 0 && scored.push({ test, result: run.result }) === tests.length)
          grader = await problem.runGrader?.(scored, executor, { blobs, signal });
        return run;
      },
      // The last run and the finding are one change, so no kill can come between them.
      record(run) {
        const { verdict, message } = run.result;
        if (verdict === 'CE') return store.finishJudgement(database, id, unplayedFinding(verdict, message));
        store.insertRun(database, id, position, test, run);
        if (--left === 0) finish(database, problem, id, grader);
      },
    })),
  };
}

/** Submissions and rejudges, in the order of the queue. */
export function judgementLane(database: Database): Lane {
  return {
    width: (slots, spareSlots) => Math.max(1, slots - spareSlots),
    isBusy: () => store.countWaiting(database) > 0,
    hasUnclaimed: () => store.nextInQueue(database) !== undefined,
    claim(judge) {
      const judgement = store.claimNext(database, judge);
      if (!judgement) return undefined;
      return unlessUnreadable(
        () => plan(database, judgement),
        (cause) =>
          store.finishJudgement(database, judgement.id, unplayedFinding('JE', `It cannot be judged here: ${cause}`)),
      );
    },
  };
}
