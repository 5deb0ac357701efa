import { join } from 'node:path';
import { type Objective, objectiveOf, type RunResult, type Verdict } from '../../src-shared/run.ts';
import type { Subtask } from '../../src-shared/subtasks.ts';
import type { Executor } from '../executor/index.ts';
import { makeFolder, MemoryBlobs, progressDuring, writeWhole } from '../platform/index.ts';
import { evaluate, type JobOptions, openProblem, type Problem } from '../problems/index.ts';
import { loadPlayer, type ProgramChoice } from './players.ts';
import { standardTests } from './tests.ts';

export interface JudgeRequest extends Pick<JobOptions, 'limits' | 'portable'>, Omit<ProgramChoice, 'name'> {
  problem: string;
  /** Files and folders, in place of the standard tests. */
  tests?: string[];
  seed?: string;
  seeds?: string;
  objective?: Objective;
  /** The folder for each test's replay. */
  replays?: string;
}

export interface JudgeReport {
  problem: string;
  verdict: Verdict;
  points: number;
  /** Which way a test's cost is better. */
  objective: Objective;
  /** What the tests' own results do not show about the total. */
  note?: string;
  subtasks?: Subtask[];
  isolated: boolean;
  tests: (RunResult & { name: string })[];
}

export interface JudgeProgress extends Pick<Problem, 'warnings' | 'measure'> {
  done: number;
  total: number;
  /** Null until every test is played. */
  report: JudgeReport | null;
}

/** Judges one program on a problem's tests. */
export async function* judgeProgram(
  request: JudgeRequest,
  executor: Executor,
  signal?: AbortSignal,
): AsyncGenerator<JudgeProgress> {
  const { limits, portable, replays } = request;
  const blobs = new MemoryBlobs();
  const problem = await openProblem(request.problem, blobs, executor, signal, request.objective);
  const tests = standardTests(problem, request, blobs, signal);
  const { ref: program, warnings } = loadPlayer(request, problem.id, blobs);
  const progress: JudgeProgress = {
    warnings: [...problem.warnings, ...tests.warnings, ...warnings],
    measure: problem.measure,
    done: 0,
    total: 0,
    report: null,
  };
  yield progress;

  if (replays !== undefined) makeFolder(replays);
  const options = { blobs, limits, portable, record: replays !== undefined, signal };
  const playing = Promise.all(
    Array.from({ length: tests.count }, async (_, index) => {
      await tests.ready(index);
      const { ref: test, blobs } = tests.at(index);
      const { result, replay } = await evaluate(executor, problem, program, test, { ...options, blobs });
      // A package's tests are named by their path.
      if (replay && replays !== undefined)
        writeWhole(join(replays, `${test.name.replaceAll('/', '-')}.replay`), replay);
      progress.done++;
      return { test, result };
    }),
  );
  progress.total = tests.count;
  yield* progressDuring(playing, () => progress);

  const runs = await playing;
  const report = {
    problem: problem.id,
    ...problem.score(runs, await problem.runGrader?.(runs, executor, options)),
    objective: objectiveOf(problem.measure),
    isolated: runs.every(({ result }) => result.isolated),
    tests: runs.map(({ test, result }) => ({ name: test.name, ...result })),
  };
  yield { ...progress, report };
}
