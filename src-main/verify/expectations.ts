import type { Verified } from '../../src-shared/contract/packages.ts';
import { formatMs, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { firstFault, type RunResult, type Verdict } from '../../src-shared/run.ts';
import type { TestRef } from '../judge/index.ts';
import { boundingTests, type Draft, type Example, type Expectation, type Grade } from '../problems/index.ts';

export interface ExampleResults {
  /** By the test's name, in order. */
  results: ReadonlyMap<string, RunResult>;
  /** By the group's name, which for the whole is empty. Empty for a pass-fail problem. */
  grades: ReadonlyMap<string, Grade>;
}

/** Packages know fewer verdicts than the judge gives. */
const alsoCountsAs: Partial<Record<Verdict, Verdict[]>> = { ILE: ['TLE'], MLE: ['RTE'], OLE: ['WA', 'RTE'] };

export const isAmong = (verdict: Verdict, wanted: readonly Verdict[]): boolean =>
  wanted.some((one) => one === verdict || alsoCountsAs[verdict]?.includes(one));

const either = (verdicts: readonly Verdict[]): string => verdicts.join(' or ');

/** The verdicts that the whole submission may have. */
export function expectedOf(expectations: readonly Expectation[]): Verdict[] {
  const whole = expectations.filter(({ scope }) => !scope);
  const [first = [], ...others] = [
    ...whole.flatMap(({ overall, required }) => [overall, required]),
    ...expectations.map(({ required }) => (required?.includes('AC') ? undefined : required)),
    ...whole.map(({ permitted }) => permitted),
  ].filter((list) => list !== undefined);
  const common = first.filter((verdict) => others.every((list) => list.includes(verdict)));
  return common.length > 0 ? common : first;
}

/** A scored package's own grading may accept a submission that lost some tests. */
function overallOf({ results, grades }: ExampleResults, wanted: readonly Verdict[]): Verdict {
  const whole = grades.get('');
  return wanted.includes('AC') && whole?.accepted ? 'AC' : firstFault([...results.values(), ...(whole ? [whole] : [])]);
}

/** Of a submission's faults, the one that it is there to show. */
export function verdictOf(expectations: readonly Expectation[], played: ExampleResults, ok: boolean): Verdict {
  const overall = expectations.find((rule) => rule.overall)?.overall;
  if (overall) return overallOf(played, overall);
  const faults = [...played.results.values()].filter(({ verdict }) => verdict !== 'AC');
  const expected = expectedOf(expectations);
  return (faults.find(({ verdict }) => isAmong(verdict, expected) === ok) ?? faults[0])?.verdict ?? 'AC';
}

function breach(rule: Expectation, played: ExampleResults): string | null {
  const { scope, permitted, required, overall, score, shortOf, message } = rule;
  const runs = [...played.results].filter(([name]) => !scope || scope.names.has(name));
  const where = scope ? ` of ${scope.pattern}` : '';
  const stray = permitted && runs.find(([, { verdict }]) => !isAmong(verdict, permitted));
  if (stray)
    return `${stray[0]} gives ${stray[1].verdict}, and every test${where} should give ${either(permitted)}. ${stray[1].message}`.trim();
  if (required && runs.length > 0 && !runs.some(([, { verdict }]) => isAmong(verdict, required)))
    return `No test${where} gives ${either(required)}.`;
  if (overall && !isAmong(overallOf(played, overall), overall))
    return `It gets ${overallOf(played, overall)}, and should get ${either(overall)}.`;
  if (message && !runs.some(([, result]) => result.message.includes(message)))
    return `The validator says "${message}" of no test${where}.`;

  for (const [name, grade] of played.grades) {
    if (scope ? !scope.names.has(name) || scope.names.has(name.replace(/\/?[^/]*$/, '')) : name !== '') continue;
    const scores = `It scores ${formatPoints(grade.score)}${name && ` on ${name}`}`;
    if (grade.score === shortOf) return `${scores}, the best that there is, and should score less.`;
    if (score && (grade.score < score[0] - 1e-6 || grade.score > score[1] + 1e-6)) {
      return `${scores}, and should score ${[...new Set(score)].map(formatPoints).join(' to ')}.`;
    }
  }
  return null;
}

/** The first way in which a submission is not as its package expects, or null. */
export function firstBreach(expectations: readonly Expectation[], played: ExampleResults): string | null {
  const expected = expectedOf(expectations);
  const broken = [...played.results.values()].find(
    ({ verdict }) => ['CE', 'JE'].includes(verdict) && !expected.includes(verdict),
  );
  return broken?.message ?? expectations.map((rule) => breach(rule, played)).find(Boolean) ?? null;
}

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
