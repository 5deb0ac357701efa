import type { Game, TestSize } from '../../src-shared/games/game.ts';
import type { Limits, RunResult, Verdict } from '../../src-shared/run.ts';
import type { Statement } from '../../src-shared/statement.ts';
import type { Job, Judged, ProblemRef, TestRef } from '../judge/index.ts';
import type { BlobSource } from '../platform/index.ts';

/** Opening a package may have to run its example submissions, to derive a time limit. An executor is such a runner. */
export interface JobRunner {
  run(job: Job, blobs: BlobSource, signal?: AbortSignal): Promise<Judged>;
}

export interface TestCase extends TestRef {
  /** A sample is public; any other test is secret. */
  sample: boolean;
}

/** A built-in game or an outside package. Whatever it reads or generates goes into the blob store it was opened with. */
export interface Problem {
  ref: ProblemRef;
  /** Short, and fit for a file's name. */
  id: string;
  title: string;
  /** Null for a package. */
  game: Game | null;
  limits: Limits;
  /** What a run's cost counts, and which way is better. */
  measure: { unit: string; better: 'lower' | 'higher' };
  /** Whether a contest gives points by the best cost that any team reaches, in place of `score`. */
  againstField: boolean;
  /** What the user should know on opening it, such as a feature that is not supported. */
  warnings: string[];
  statement(): Statement;
  /** The tests that a submission is scored on, in order. Those of a package include its samples, and ignore the options. */
  tests(options: { seed: string; size: TestSize }): TestCase[];
  /** The public tests. A game's samples are not among its `tests`, and never score. */
  samples(): TestCase[];
  /** A test as its file holds it. The blob that a package's test names is not that, but a list of its parts. */
  inputOf(test: TestRef): Uint8Array;
  /** A test from a file's content. Throws a UserError that names the line and the cause. */
  readTest(name: string, content: Uint8Array): TestCase;
  /** The tests in these files and folders, in the order given, a folder's in name order, with distinct names. */
  readTests(paths: readonly string[]): TestCase[];
  /** A submission's verdict and points outside a contest, from its runs in the order of the tests. */
  score(runs: readonly { test: TestRef; result: RunResult }[]): { verdict: Verdict; points: number };
}
