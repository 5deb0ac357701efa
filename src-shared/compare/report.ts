import { counted } from '../format.ts';
import type { Limits, Objective, Verdict } from '../run.ts';
import { Moments } from './interval.ts';
import { leadSentence } from './match-pair.ts';
import { forfeitWarning } from './match-report.ts';
import { allPairs, type PairFigures } from './pair.ts';
import { type Ranked, ranking } from './ranking.ts';
import { pairSentence } from './sentence.ts';
import { lowerIsBetter, valueOf, type Comparison, type Entrant, type Metric, type Row, type Stop } from './types.ts';
import type { Setup } from './types.ts';

export interface EntryReport extends Entrant {
  runs: number;
  accepted: number;
  verdicts: Partial<Record<Verdict, number>>;
  firstFailure: { test: string; verdict: Verdict; message: string } | null;
  /** Over the accepted runs, and null if there are none. `costDeviation` is the standard deviation. */
  meanCost: number | null;
  medianCost: number | null;
  worstCost: number | null;
  costDeviation: number | null;
  /** The rest are over all runs. */
  meanPoints: number;
  /** As `judge` and `verify` give them, where all of the problem's own tests were played. */
  points?: number;
  /** In a team game this is of the slowest agent, and `meanTeamCpuMs` of all together, which is what is compared. */
  meanCpuMs: number;
  meanTeamCpuMs?: number;
  maxCpuMs: number;
  maxMemoryKb: number;
}

export interface PairReport extends PairFigures {
  /** The programs as the user gave them, and their places among the entries. */
  a: string;
  b: string;
  aIndex: number;
  bIndex: number;
  sentence: string;
}

export interface Report extends Pick<Setup, 'match'> {
  problem: string;
  metric: Metric;
  /** Which way that is better. */
  objective: Objective;
  limits: Limits;
  sequential: boolean;
  stopped: Stop | null;
  isolated: boolean;
  entries: EntryReport[];
  pairs: PairReport[];
  ranking: Ranked[];
  executed: number;
  cached: number;
  tests: Row[];
}

/** The value that this share of a sorted list lies below, interpolated. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

/** What is compared of one entrant's runs, in rising order. */
export function sortedValues(rows: readonly Row[], index: number, metric: Metric): Float64Array {
  return Float64Array.from(rows.flatMap((row) => valueOf(row.runs[index], metric) ?? [])).sort();
}

function entryReport({ setup, rows, points: totals }: Comparison, index: number): EntryReport {
  const verdicts: EntryReport['verdicts'] = {};
  const [cost, points, cpu, teamCpu] = [new Moments(), new Moments(), new Moments(), new Moments()];
  let [maxCpuMs, maxMemoryKb] = [0, 0];
  for (const { [index]: run } of rows.map((row) => row.runs)) {
    verdicts[run.verdict] = (verdicts[run.verdict] ?? 0) + 1;
    if (run.cost !== null) cost.add(run.cost);
    points.add(run.points);
    cpu.add(run.cpuMs);
    teamCpu.add(run.teamCpuMs ?? run.cpuMs);
    maxCpuMs = Math.max(maxCpuMs, run.cpuMs);
    maxMemoryKb = Math.max(maxMemoryKb, run.memoryKb);
  }
  const costs = sortedValues(rows, index, 'cost');
  const ifAny = (figure: number): number | null => (costs.length > 0 ? figure : null);
  const failed = rows.find((row) => row.runs[index].verdict !== 'AC');
  return {
    ...setup.entrants[index],
    runs: rows.length,
    accepted: verdicts.AC ?? 0,
    verdicts,
    firstFailure: failed
      ? { test: failed.test, verdict: failed.runs[index].verdict, message: failed.runs[index].message }
      : null,
    meanCost: ifAny(costs.reduce((sum, value) => sum + value, 0) / costs.length),
    medianCost: ifAny(quantile(costs, 0.5)),
    worstCost: ifAny(quantile(costs, setup.measure.better === 'lower' ? 1 : 0)),
    costDeviation: ifAny(cost.deviation),
    meanPoints: points.mean,
    points: totals?.[index],
    meanCpuMs: cpu.mean,
    meanTeamCpuMs: rows.some(({ runs }) => runs.some((run) => run.teamCpuMs !== undefined)) ? teamCpu.mean : undefined,
    maxCpuMs,
    maxMemoryKb,
  };
}

export function buildReport(comparison: Comparison): Report {
  const { setup, rows, stopped } = comparison;
  const warning = forfeitWarning({ entries: setup.entrants, match: setup.match, tests: rows });
  const pairs = allPairs(setup).map((pair): PairReport => {
    for (const row of rows) pair.add(row.runs);
    const [figures, a, b] = [pair.figures(), setup.entrants[pair.a], setup.entrants[pair.b]];
    const finding = (setup.match ? leadSentence : pairSentence)(figures, setup, a.label, b.label);
    const sentence = warning ? `${warning} ${finding}` : finding;
    return { a: a.program, b: b.program, aIndex: pair.a, bIndex: pair.b, ...figures, sentence };
  });
  const runs = rows.flatMap((row): { cached: boolean; isolated: boolean }[] => row.games ?? row.runs);
  const cached = runs.filter((run) => run.cached).length;
  return {
    problem: setup.problem,
    metric: setup.metric,
    objective: lowerIsBetter(setup) ? 'min' : 'max',
    limits: setup.limits,
    sequential: setup.sequential,
    stopped,
    isolated: runs.every((run) => run.isolated),
    entries: setup.entrants.map((_, index) => entryReport(comparison, index)),
    pairs,
    ranking: ranking(comparison, pairs),
    executed: runs.length - cached,
    cached,
    tests: rows,
    match: setup.match,
  };
}

/** Whether the last program loses to the first, or fails more tests than it. */
export function lastIsWorse({ pairs, entries }: Report): boolean {
  const pair = pairs.find(({ aIndex, bIndex }) => aIndex === 0 && bIndex === entries.length - 1);
  return pair !== undefined && (pair.winner === 'a' || pair.bFailed > pair.aFailed);
}

/** How far the comparison came, and why it ended there. */
export function progressSentence(report: Report): string {
  const { stopped, tests, executed, cached, pairs, match } = report;
  const count = counted(tests.length, 'test');
  const ending = {
    clear: pairs.length > 0 && !forfeitWarning(report) ? `The result was clear after ${count}` : `Played ${count}`,
    budget: `Stopped at the budget of ${count}`,
    complete: `Played ${count}`,
    interrupted: `Interrupted after ${count}`,
    running: `${count} so far`,
  }[stopped ?? 'running'];
  const run = match ? 'game' : 'run';
  return `${ending}: ${counted(executed, `new ${run}`)}, and ${counted(cached, run)} from the cache.`;
}
