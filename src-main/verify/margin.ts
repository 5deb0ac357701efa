import type { Verified } from '../../src-shared/contract/packages.ts';
import { formatMs, formatNumber } from '../../src-shared/format.ts';
import type { RunResult } from '../../src-shared/run.ts';
import type { TestRef } from '../judge/index.ts';
import { boundingTests, type Draft, type Example } from '../problems/index.ts';

type Margin = Pick<Verified, 'slowestMs' | 'stopped' | 'margin'>;

/** How far a submission is from the time limit. `play` runs it again under a longer one. */
export async function marginOf(
  example: Example,
  { manifest, timing }: Draft,
  results: ReadonlyMap<string, RunResult>,
  play: (test: TestRef, cpuMs: number) => Promise<RunResult>,
): Promise<Margin> {
  const limitMs = manifest.limits.cpuMs;
  const timeOf = (tests: readonly { name: string }[]): number =>
    tests.reduce((most, { name }) => Math.max(most, results.get(name)?.cpuMs ?? 0), 0);
  const times = (factor: number): string => `${formatNumber(factor, 2)} times`;
  const found = {
    slowestMs: timeOf(manifest.tests),
    stopped: [...results.values()].some(({ verdict }) => verdict === 'TLE'),
    margin: '',
  };

  const passingMs = timeOf(boundingTests(example, 'lower', manifest));
  if (passingMs <= limitMs && passingMs * timing.headroom > limitMs) {
    found.margin = `It takes ${formatMs(passingMs)}, and the limit should be at least ${times(timing.headroom)} that.`;
  }

  const wantedMs = Math.min(3_600_000, Math.round(limitMs * timing.overshoot));
  const overruns = boundingTests(example, 'upper', manifest).filter(({ name }) => results.get(name)?.verdict === 'TLE');
  // The last tests are usually the largest, and one that is slow enough settles it.
  for (const test of overruns.toReversed()) {
    const { verdict, cpuMs } = await play(test, wantedMs);
    found.slowestMs = Math.max(found.slowestMs, cpuMs);
    if (verdict === 'TLE') return found;
  }
  if (overruns.length === 0) return found;
  return {
    ...found,
    stopped: false,
    margin: `It ends within ${formatMs(found.slowestMs)}, and should need at least ${times(timing.overshoot)} the limit.`,
  };
}
