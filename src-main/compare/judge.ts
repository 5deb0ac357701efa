import { join } from 'node:path';
import { type Objective, objectiveOf, type RunResult, type Verdict } from '../../src-shared/run.ts';
import type { Subtask } from '../../src-shared/subtasks.ts';
import type { Executor } from '../executor/index.ts';
import { makeFolder, MemoryBlobs, progressDuring, writeWhole } from '../platform/index.ts';
import {
  evaluate,
  type JobOptions,
  openProblem,
  playUntilCertain,
  type Problem,
  type Runs,
  Tally,
  type Total,
} from '../problems/index.ts';
import { loadPlayer, type ProgramChoice } from './players.ts';
import { type ComparedTest, standardTests } from './tests.ts';

export interface JudgeRequest extends Pick<JobOptions, 'limits' | 'portable'>, Omit<ProgramChoice, 'name'> {
  problem: string;
  /** Files and folders, in place of the standard tests. */
  tests?: string[];
  seed?: string;
  seeds?: string;
  objective?: Objective;
  /** The folder for each test's replay. */
  replays?: string;
  /** Leave out the tests that cannot change the verdict or the points. */
  stopEarly?: boolean;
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
  /** With `stopEarly`, the names of the tests that were left out. */
  unplayed?: string[];
}

export interface JudgeProgress extends Pick<Problem, 'warnings' | 'measure'> {
  done: number;
  total: number;
  /** Null until the end. */
  report: JudgeReport | null;
}

interface Played extends Pick<JudgeReport, 'unplayed'> {
  runs: Runs;
  total: Total;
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
  const testAt = (index: number): Promise<ComparedTest> => tests.ready(index).then(() => tests.at(index));
  const play = async (index: number, stop = signal): Promise<Runs[number]> => {
    const { ref: test, blobs } = await testAt(index);
    const { result, replay } = await evaluate(executor, problem, program, test, { ...options, blobs, signal: stop });
    // A package's tests are named by their path.
    if (replay && replays !== undefined) writeWhole(join(replays, `${test.name.replaceAll('/', '-')}.replay`), replay);
    progress.done++;
    return { test, result };
  };
  const places = Array.from({ length: tests.count }, (_, index) => index);
  const playAll = async (): Promise<Played> => {
    const runs = await Promise.all(places.map((index) => play(index)));
    return { runs, total: problem.score(runs, await problem.runGrader?.(runs, executor, options)) };
  };
  const playSome = async (): Promise<Played> => {
    const all = await Promise.all(places.map(async (index) => (await testAt(index)).ref));
    const { runs, total } = await playUntilCertain(new Tally(problem, all), play, executor, options);
    const played = new Set(runs.map(({ test }) => test));
    return { runs, total, unplayed: all.filter((test) => !played.has(test)).map(({ name }) => name) };
  };
  const playing = request.stopEarly ? playSome() : playAll();
  progress.total = tests.count;
  yield* progressDuring(playing, () => progress);

  const { runs, total, unplayed } = await playing;
  const report = {
    problem: problem.id,
    ...total,
    objective: objectiveOf(problem.measure),
    isolated: runs.every(({ result }) => result.isolated),
    tests: runs.map(({ test, result }) => ({ name: test.name, ...result })),
    ...(unplayed && { unplayed }),
  };
  yield { ...progress, report };
}
