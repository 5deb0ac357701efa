import type { Run } from '../../../src-shared/contract/contest-types.ts';
import type { ScoredProblem } from '../../../src-shared/standings/facts.ts';
import { effort } from '../../../src-shared/standings/field.ts';
import type { Grader, Problem, Runs } from '../../problems/index.ts';
import type { Finding, StoredRun } from '../../store/index.ts';

export const isLost = (run: Run): boolean => run.verdict !== 'AC';

/** The won run with the fewest points, and of those the one with the worst cost. */
export function worstWon<Kind extends Run>(runs: readonly Kind[], better: ScoredProblem['better']): Kind | undefined {
  const effortOf = (run: Run): number => effort(run.cost ?? 1, better);
  return runs.filter((run) => !isLost(run)).sort((a, b) => a.points - b.points || effortOf(b) - effortOf(a))[0];
}

/** For a submission that was never played. */
export function unplayedFinding(verdict: 'CE' | 'JE', message: string): Finding {
  return { verdict, points: 0, costs: [], message };
}

export const withTest = (run: StoredRun): Runs[number] => ({
  test: { name: run.test, hash: run.testHash },
  result: run,
});

/** From the runs that score, in the order of their tests. */
export function findingOf(problem: Problem, runs: readonly StoredRun[], grader?: Grader): Finding {
  // Any judge error may have cost points, so the submission stays pending until it is judged again.
  const fault = runs.find((run) => run.verdict === 'JE');
  if (fault) return unplayedFinding('JE', fault.message);
  const { note, ...score } = problem.score(runs.map(withTest), grader);
  if (score.verdict === 'JE') return unplayedFinding('JE', note ?? '');
  // A won test without a cost is as good as any other.
  const costOf = (run: StoredRun): number | null => (isLost(run) ? null : (run.cost ?? 1));
  // What a grader reads of a test need not be a score, so the field is measured by its total alone.
  const total = score.verdict === 'AC' || score.points > 0 ? score.points : null;
  const costs = runs.map(grader && problem.againstField ? () => total : costOf);
  return { ...score, costs, message: [runs.find(isLost)?.message, note].filter(Boolean).join('\n') };
}
