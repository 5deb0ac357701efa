import { evaluate, type Problem, restoreProblem } from '../../problems/index.ts';
import {
  claimNext,
  countWaiting,
  type Database,
  finishJudgement,
  insertRun,
  type JudgementRow,
  nextInQueue,
  readJudgement,
  readProgram,
  readSettings,
  readSetup,
  runsOf,
  StoredBlobs,
  trimReplays,
  valueReplays,
} from '../../store/index.ts';
import { type Claim, type Lane, unlessUnreadable } from './claims.ts';
import { isLost, findingOf, unplayedFinding, worstWon } from './finding.ts';

function finish(database: Database, problem: Problem, id: number): void {
  const runs = runsOf(database, id);
  const scored = runs.filter((run) => run.position >= 0);
  finishJudgement(database, id, findingOf(problem, scored));
  const telling = [runs.find(isLost), scored.find(isLost), worstWon(scored, problem.measure.better)];
  valueReplays(
    database,
    id,
    telling.flatMap((run) => run?.id ?? []),
  );
  trimReplays(database, readSettings(database).replayBudgetMb);
}

/** The runs that a judgement still lacks. */
function plan(database: Database, { id, submission, setup, withSamples, judge }: JudgementRow): Claim {
  const program = readProgram(database, submission);
  if (!program || setup === null) throw new Error('the contest lacks its program or its tests.');
  const { ref, limits, tests } = readSetup(database, setup);
  const blobs = new StoredBlobs(database);
  const problem = restoreProblem(ref, blobs);
  const samples = withSamples && !tests.some((test) => test.sample) ? problem.samples() : [];
  const recorded = new Set(runsOf(database, id).map((run) => run.position));
  const record = readSettings(database).replayBudgetMb > 0;

  const lacking = [...samples, ...tests]
    .map((test, index) => ({ test, position: index - samples.length }))
    .filter(({ position }) => !recorded.has(position));
  if (lacking.length === 0) throw new Error('the problem has no tests.');
  let left = lacking.length;
  return {
    isHeld: () => readJudgement(database, id)?.judge === judge,
    todo: lacking.map(({ test, position }) => ({
      play: (executor, signal) => evaluate(executor, problem, program, test, { blobs, limits, record, signal }),
      // The last run and the finding are one change, so no kill can come between them.
      record(run) {
        const { verdict, message } = run.result;
        if (verdict === 'CE') return finishJudgement(database, id, unplayedFinding(verdict, message));
        insertRun(database, id, position, test, run);
        if (--left === 0) finish(database, problem, id);
      },
    })),
  };
}

/** Submissions and rejudges, in the order of the queue. */
export function judgementLane(database: Database): Lane {
  return {
    width: (slots, spareSlots) => Math.max(1, slots - spareSlots),
    isBusy: () => countWaiting(database) > 0,
    hasUnclaimed: () => nextInQueue(database) !== undefined,
    claim(judge) {
      const judgement = claimNext(database, judge);
      if (!judgement) return undefined;
      return unlessUnreadable(
        () => plan(database, judgement),
        (cause) => finishJudgement(database, judgement.id, unplayedFinding('JE', `It cannot be judged here: ${cause}`)),
      );
    },
  };
}
