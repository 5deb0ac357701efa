// When a program's result is certain: which tests can still change it, and what it comes to without the others.
import { certainties, type Certainty, reaches } from '../../src-shared/certainty.ts';
import type { RunResult } from '../../src-shared/run.ts';
import type { TestRef } from '../judge/index.ts';
import type { JobRunner, RunOptions } from './evaluate.ts';
import type { Problem, Results, Runs, Total } from './problem.ts';

export interface Conclusion {
  /** Its points mean nothing where only the verdict is certain. */
  total: Total;
  certain: Certainty;
  /** The runs that it rests on, in order. Any other that happens to be played has no part in it. */
  runs: Runs;
  /** Whether the package's own grader gave the total. */
  graded: boolean;
}

/** The tests up to the first that is known to have failed, of those that `counts`. */
export function upToFailure(results: Results, counts: (index: number) => boolean = () => true): boolean[] {
  const first = results.findIndex((result, index) => result && result.verdict !== 'AC' && counts(index));
  return results.map((_, index) => first < 0 || index <= first);
}

/** One program's results on a problem's tests, which may come in any order. */
export class Tally {
  readonly problem: Problem;
  readonly tests: readonly TestRef[];
  readonly results: (RunResult | undefined)[];

  constructor(problem: Problem, tests: readonly TestRef[]) {
    this.problem = problem;
    this.tests = tests;
    this.results = tests.map(() => undefined);
  }

  /** For each test, whether it can change that much of the result. A further result never adds one. */
  deciding(goal: Certainty): boolean[] {
    const { problem, tests, results } = this;
    const own = goal === 'tests' ? undefined : problem.deciding?.(tests, results, goal);
    return own ?? (goal === 'verdict' ? upToFailure(results) : tests.map(() => true));
  }

  /** The places of the tests that are yet to be played for that. */
  open(goal: Certainty): number[] {
    return this.deciding(goal).flatMap((decides, index) => (decides && !this.results[index] ? index : []));
  }

  /** Once nothing is open. It hangs on the deciding tests alone, and so not on how many were played at once. */
  async conclude(goal: Certainty, runner: JobRunner, options: RunOptions): Promise<Conclusion> {
    const { problem, tests, results } = this;
    const deciding = this.deciding(goal);
    const runs = tests.flatMap((test, index) => {
      const result = results[index];
      return deciding[index] && result ? { test, result } : [];
    });
    // In a pass-fail problem, the verdict brings the points with it.
    const bare = new Tally(problem, tests);
    deciding.forEach((decides, index) => decides && (bare.results[index] = results[index]));
    const certain = certainties.findLast((level) => reaches(level, goal) && bare.open(level).length === 0) ?? goal;
    const among = certain === 'tests' ? undefined : tests;
    if (certain === 'verdict') {
      const { verdict } = runs[runs.length - 1].result;
      return { total: { verdict, points: 0 }, certain, runs, graded: false };
    }
    const grader = await problem.runGrader?.(runs, runner, options, among);
    return { total: problem.score(runs, grader, among), certain, runs, graded: grader !== undefined };
  }
}

/**
 * Plays the tests in order, as many at once as the runner has slots, until none that is left can change the verdict or
 * the points. A run that turns out not to matter is stopped.
 */
export async function playUntilCertain(
  tally: Tally,
  play: (index: number, signal: AbortSignal) => Promise<{ result: RunResult }>,
  runner: JobRunner & { readonly slots: number },
  options: RunOptions,
): Promise<Conclusion> {
  const underWay = new Map<number, { stop: AbortController; ended: Promise<unknown> }>();
  const start = (index: number): void => {
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
    const ended = play(index, signal).then(({ result }) => (tally.results[index] = result));
    ended.catch(() => {});
    underWay.set(index, { stop, ended });
  };
  try {
    for (let open; (open = new Set(tally.open('points'))).size > 0;) {
      for (const [index, { stop }] of underWay) if (!open.has(index) && underWay.delete(index)) stop.abort();
      for (const index of open) if (underWay.size < runner.slots && !underWay.has(index)) start(index);
      await Promise.race([...underWay.values()].map(({ ended }) => ended));
    }
  } finally {
    for (const { stop } of underWay.values()) stop.abort();
  }
  return tally.conclude('points', runner, options);
}
