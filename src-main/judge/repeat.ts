import type { Limits } from '../../src-shared/run.ts';

const maxAttempts = 3;
/** A run whose CPU time is within this share of the limit is too close to call. */
export const closeShare = 0.1;

/**
 * Repeats a run that ends within 10% of the CPU limit, and returns the best attempt: one that passed, and then the
 * fastest. One that ends just inside the limit is repeated once, unless `insideStands`, and one just outside it up to twice.
 */
export async function bestOf<Result>(
  limits: Limits,
  run: () => Promise<Result>,
  cpuOf: (result: Result) => number,
  passed: (result: Result) => boolean = () => true,
  insideStands = false,
): Promise<Result> {
  let best = await run();
  for (let attempt = 2; attempt <= maxAttempts; attempt++) {
    const share = cpuOf(best) / limits.cpuMs;
    if (Math.abs(share - 1) > closeShare || (share <= 1 && (insideStands || attempt > 2))) break;
    const next = await run();
    if (passed(next) === passed(best) ? cpuOf(next) < cpuOf(best) : passed(next)) best = next;
  }
  return best;
}

/** A program is stopped only when it is plainly too slow, so that it shows whether it was close. */
export function cpuStopMs(limits: Limits): number {
  return limits.cpuMs * (1 + closeShare) + 1;
}
