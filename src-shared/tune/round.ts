// A round: some candidates on the same tests, and what their results say.
import { quantile } from '../compare/report.ts';

/** What a run came to: a number; `failed` if the program was at fault, or `broken` if it does not even compile; `void` if the judge was. */
export type Outcome = number | 'failed' | 'broken' | 'void';

/** A row for each candidate, with its outcomes on the round's tests in order. One that was dropped has a shorter row. */
export type Table = readonly (readonly Outcome[])[];

/** Turns a score into a value of which more is better, and in which tests of any size count alike. */
export interface Scale {
  of(score: number): number;
  /** A difference in value, as a share of a typical score or, where scores reach 0, in their own unit. */
  change(difference: number): number;
  unit: 'share' | 'score';
}

const sorted = (values: readonly number[]): Float64Array => Float64Array.from(values).sort();
const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const isNumber = (outcome: unknown): outcome is number => typeof outcome === 'number';
export const isFailure = (outcome: Outcome): boolean => outcome === 'failed' || outcome === 'broken';

export interface Aim {
  better: 'lower' | 'higher';
  /** Each score is a percentage of wins. */
  areShares?: boolean;
}

/** The logarithm, as in a comparison's ratio. Where scores reach 0 there is none, and asinh is straight around there. */
export function scaleOf(tables: readonly Table[], { better, areShares }: Aim): Scale {
  // On any curve, two draws would be worth more than a win and a loss.
  if (areShares) return { of: (score) => score / 100, change: (difference) => 100 * difference, unit: 'score' };
  const [scores, way] = [tables.flat(2).filter(isNumber), better === 'higher' ? 1 : -1];
  const sign = Math.sign(scores[0] ?? 1);
  if (scores.every((score) => score * sign > 0)) {
    const of = (score: number): number => way * sign * Math.log(sign * score);
    return { of, change: (difference) => Math.expm1(way * difference), unit: 'share' };
  }
  const size = quantile(sorted(scores.map(Math.abs).filter(Boolean)), 0.5) || 1;
  const typical = Math.asinh(quantile(sorted(scores), 0.5) / size);
  const change = (difference: number): number => size * (Math.sinh(typical + way * difference) - Math.sinh(typical));
  return { of: (score) => way * Math.asinh(score / size), change, unit: 'score' };
}

export interface Standing {
  /** Against the round's mean. It means nothing if no test counted. */
  value: number;
  /** Those that count: a test that all fail tells nothing of any. */
  tests: number;
  failures: number;
}

export interface Analysis {
  standings: Standing[];
  /** What neither the test nor the candidate explains: a sum of squares, and its degrees of freedom. */
  squares: number;
  freedom: number;
}

/** Takes each value as its test's level plus its candidate's. A failure counts as well below the worst on that test. */
export function analyse(table: Table, scale: Scale): Analysis {
  const length = Math.max(...table.map((row) => row.length));
  const columns = Array.from({ length }, (_, test) => table.map((row) => row[test]));
  const scored = columns.map((column) => column.filter(isNumber).map(scale.of));
  const ranges = scored.flatMap((values) => (values.length > 1 ? Math.max(...values) - Math.min(...values) : []));
  const penalty = meanOf(ranges) || 0.1;
  const tests = columns.flatMap((column, test) => {
    const floor = Math.min(...scored[test]) - penalty;
    const cells = column.flatMap((outcome: Outcome | undefined, row) => {
      if (outcome === undefined || outcome === 'void') return [];
      return { row, value: isNumber(outcome) ? scale.of(outcome) : floor, failed: !isNumber(outcome), level: 0 };
    });
    return scored[test].length > 0 ? [cells] : [];
  });
  const rows = table.map((_, row) => tests.flat().filter((cell) => cell.row === row));

  let values = table.map(() => 0);
  for (let pass = 0; pass < 20; pass++) {
    for (const cells of tests) {
      const level = meanOf(cells.map(({ row, value }) => value - values[row]));
      for (const cell of cells) cell.level = level;
    }
    values = rows.map((cells) => meanOf(cells.map(({ value, level }) => value - level)) || 0);
  }
  const [cells, counted] = [tests.flat(), rows.filter((row) => row.length > 0).length];
  const middle = values.reduce((sum, value) => sum + value, 0) / (counted || 1);
  return {
    standings: rows.map((own, row) => ({
      value: values[row] - middle,
      tests: own.length,
      failures: own.filter(({ failed }) => failed).length,
    })),
    squares: cells.reduce((sum, { row, value, level }) => sum + (value - level - values[row]) ** 2, 0),
    freedom: Math.max(0, cells.length - tests.length - Math.max(1, counted) + 1),
  };
}

/** The variance of one run. A round's own figure leans on that of the rounds before while it rests on few runs. */
export function noiseOf(
  { squares, freedom }: Pick<Analysis, 'squares' | 'freedom'>,
  before: number | null,
): number | null {
  const lent = before === null ? 0 : 12;
  return freedom + lent > 0 ? (squares + lent * (before ?? 0)) / (freedom + lent) : null;
}

/** Many, since the leader of ten was itself lucky. */
const hopelessErrors = 3;

/** For each candidate, whether it is so far behind the leader that further tests would be wasted on it. */
export function hopeless(table: Table, scale: Scale, noiseBefore: number | null): boolean[] {
  const analysis = analyse(table, scale);
  const noise = noiseOf(analysis, noiseBefore) ?? Infinity;
  const counted = analysis.standings.filter(({ tests }) => tests > 0);
  const lead = Math.max(...counted.map(({ value }) => value));
  const fewestFailures = Math.min(...counted.map(({ failures }) => failures));
  return analysis.standings.map(({ value, tests, failures }, row) => {
    if (table[row].includes('broken')) return true;
    if (tests === 0) return false;
    return (
      failures - fewestFailures > tests / 2 || lead - value > hopelessErrors * Math.sqrt((2 * noise) / tests) + 1e-12
    );
  });
}
