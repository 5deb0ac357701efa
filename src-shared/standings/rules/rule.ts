import type { Certainty } from '../../certainty.ts';
import type { Attempt, Result, ScoredProblem, Scoring } from '../facts.ts';
import type { Field } from '../field.ts';
import { compareScores } from '../order.ts';
import type { Cell } from '../table.ts';
import type { Look } from './look.ts';

export type JudgedAttempt = Attempt & { result: Result };

export interface Context {
  scoring: Scoring;
  problem: ScoredProblem;
}

/** A way to rank. `attempts` are one team's on one problem, earliest first. */
export interface Rule {
  title: string;
  /** For the host who chooses it, and under a printed table. */
  summary: string;
  legend: string;
  /** A problem is solved or not, and a rejection costs a penalty. Points, weights and costs then play no part. */
  passFail: boolean;
  /** A cell is made of the subtasks of all attempts, so none is the one that counts. */
  combines?: boolean;
  look: Look;
  /** Whether a result's points hang on the best costs of all. */
  isAgainstField(problem: ScoredProblem): boolean;
  /** How much of a result with these points has to be certain for the table to be. Its other tests are put off. */
  needs(problem: Pick<ScoredProblem, 'againstField'>, points: number): Certainty;
  /** The results that take part in setting the best costs. */
  pacers(attempts: readonly Attempt[], context: Context): Result[];
  cell(attempts: readonly Attempt[], context: Context, field: Field): Cell;
  /** Orders equal scores and penalties, higher first. */
  tieBreak(cells: readonly Cell[]): number;
}

/** A judge error says nothing about the program, so its submission is still pending. */
export function isJudged(attempt: Attempt): attempt is JudgedAttempt {
  return attempt.result !== null && attempt.result.verdict !== 'JE';
}

/** The attempt that counts: the last, or the earliest of those with the highest merits, compared in order. */
export function pickCounted(
  attempts: readonly Attempt[],
  { counting }: Scoring,
  merits: (result: Result) => number[],
): JudgedAttempt | undefined {
  if (counting === 'last') return attempts.findLast(isJudged);
  let best: { attempt: JudgedAttempt; merits: number[] } | undefined;
  for (const attempt of attempts) {
    if (!isJudged(attempt)) continue;
    const own = merits(attempt.result);
    if (!best || exceeds(own, best.merits)) best = { attempt, merits: own };
  }
  return best?.attempt;
}

function exceeds(own: number[], other: number[]): boolean {
  return (own.map((merit, index) => compareScores(merit, other[index])).find((order) => order !== 0) ?? 0) > 0;
}

export function wonCosts(result: Result): number[] {
  return result.costs.filter((cost) => cost !== null);
}

/** A cell that scores nothing yet: what is the same under every rule. */
export function plainCell(attempts: readonly Attempt[], counted: JudgedAttempt | undefined): Cell {
  const judged = attempts.filter(isJudged).length;
  const won = counted && !counted.result.certain ? wonCosts(counted.result) : [];
  return {
    score: 0,
    solved: counted?.result.verdict === 'AC',
    first: false,
    attempts: judged,
    pending: attempts.length - judged,
    penalty: 0,
    efficiency: 0,
    submission: (counted ?? attempts.at(-1))?.id ?? null,
    verdict: counted?.result.verdict ?? null,
    time: counted?.time ?? null,
    cost: won.length > 0 ? won.reduce((sum, cost) => sum + cost, 0) / won.length : null,
    stale: counted?.result.stale ?? false,
  };
}
