import { messageOf, UserError } from '../../../src-shared/errors.ts';
import type { Job, Judged } from '../../judge/index.ts';
import { type Problem, restoreProblem, type TestCase } from '../../problems/index.ts';
import {
  type Database,
  finishJudgement,
  insertRun,
  type JudgementRow,
  readJudgement,
  readProgram,
  readSettings,
  readSetup,
  runsOf,
  StoredBlobs,
  trimReplays,
  valueReplays,
} from '../../store/index.ts';
import { isLost, outcomeOf, unplayedOutcome, worstWon } from './outcome.ts';

export interface PlannedRun {
  position: number;
  test: TestCase;
  job: Job;
}

/** One judgement that this process has claimed, with the runs that it still lacks. */
export class Task {
  /** Not yet started, in order. */
  readonly todo: PlannedRun[];
  readonly stop = new AbortController();
  private readonly database: Database;
  private readonly judgement: JudgementRow;
  private readonly problem: Problem;
  private lacking: number;

  /** Returns none, having recorded why, if it cannot be judged at all. `problems` caches by setup. */
  static begin(database: Database, judgement: JudgementRow, problems: Map<number, Problem>): Task | undefined {
    try {
      return new Task(database, judgement, problems);
    } catch (error) {
      // Trouble with the disk stops the queue. A problem or program that cannot be read stops only itself.
      if (error instanceof UserError && error.cause) throw error;
      finishJudgement(database, judgement.id, unplayedOutcome('JE', `It cannot be judged here: ${messageOf(error)}`));
      return undefined;
    }
  }

  private constructor(database: Database, judgement: JudgementRow, problems: Map<number, Problem>) {
    const program = readProgram(database, judgement.submission);
    if (!program || judgement.setup === null) throw new Error('the contest lacks its program or its tests.');
    const { ref, limits, tests } = readSetup(database, judgement.setup);
    const problem = problems.get(judgement.setup) ?? restoreProblem(ref, new StoredBlobs(database));
    problems.set(judgement.setup, problem);
    const samples = judgement.withSamples && !tests.some((test) => test.sample) ? problem.samples() : [];
    const recorded = new Set(runsOf(database, judgement.id).map((run) => run.position));
    const common = {
      problem: ref,
      program,
      limits,
      portable: false,
      record: readSettings(database).replayBudgetMb > 0,
    };
    this.todo = [...samples, ...tests]
      .map((test, index) => {
        const job = { ...common, test: { name: test.name, hash: test.hash } };
        return { position: index - samples.length, test, job };
      })
      .filter(({ position }) => !recorded.has(position));
    if (this.todo.length === 0) throw new Error('the problem has no tests.');
    this.database = database;
    this.judgement = judgement;
    this.problem = problem;
    this.lacking = this.todo.length;
  }

  /** False once it is finished or cancelled, or another process has taken it over. */
  isHeld(): boolean {
    return readJudgement(this.database, this.judgement.id)?.judge === this.judgement.judge;
  }

  /** The last run and the outcome are one change, so no kill can come between them. */
  record({ position, test }: PlannedRun, judged: Judged): void {
    const { database } = this;
    const { id } = this.judgement;
    const keep = (): void => {
      if (!this.isHeld()) return;
      const { verdict, message } = judged.result;
      if (verdict === 'CE') return finishJudgement(database, id, unplayedOutcome(verdict, message));
      insertRun(database, id, position, test, judged);
      if (--this.lacking === 0) this.finish();
    };
    database.write(keep, { durable: false });
  }

  private finish(): void {
    const { database, problem } = this;
    const { id } = this.judgement;
    const runs = runsOf(database, id);
    const scored = runs.filter((run) => run.position >= 0);
    finishJudgement(database, id, outcomeOf(problem, scored));
    const telling = [runs.find(isLost), scored.find(isLost), worstWon(scored, problem.measure.better)];
    valueReplays(
      database,
      id,
      telling.flatMap((run) => run?.id ?? []),
    );
    trimReplays(database, readSettings(database).replayBudgetMb);
  }
}
