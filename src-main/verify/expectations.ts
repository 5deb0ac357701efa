import { formatPoints } from '../../src-shared/format.ts';
import { firstFault, type RunResult, type Verdict } from '../../src-shared/run.ts';
import type { Expectation, Grade } from '../problems/index.ts';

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
  return wanted.includes('AC') && grades.get('')?.accepted ? 'AC' : firstFault([...results.values()]);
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
