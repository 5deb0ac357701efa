import type { Attempt, Result } from '../facts.ts';
import { compareScores } from '../order.ts';
import { pointsLook } from './look.ts';
import { pickAgainstField, relativeRule } from './relative.ts';
import { isJudged, type JudgedAttempt, plainCell, type Rule } from './rule.ts';

export interface Kept {
  attempt: JudgedAttempt;
  /** What the team has once this attempt is in. */
  points: number;
  /** Whether it then has all the points of every subtask. */
  complete: boolean;
}

/**
 * What a team has after each of its judged attempts. Only results with the same subtasks are put together, so one that
 * the jury has set, or that was judged before the subtasks were changed, stands by itself.
 */
export function keptAfter(attempts: readonly Attempt[]): Kept[] {
  const divisions = new Map<string, { best: number[]; leader: Result }>();
  let most = -Infinity;
  return attempts.filter(isJudged).map((attempt) => {
    const { result } = attempt;
    const { subtasks = [] } = result;
    const key = JSON.stringify(subtasks.map(({ name, full }) => [name, full]));
    const earlier = divisions.get(key);
    const best = subtasks.map(({ points }, index) => Math.max(points, earlier?.best[index] ?? points));
    const leader = earlier && earlier.leader.points >= result.points ? earlier.leader : result;
    divisions.set(key, { best, leader });
    // A package may round its total, so the best total is kept, with what other attempts add to it.
    const added = best.reduce((sum, points, index) => sum + points - (leader.subtasks?.[index].points ?? 0), 0);
    most = Math.max(most, leader.points + added);
    const complete = best.length > 0 && subtasks.every(({ full }, index) => full !== null && best[index] >= full);
    return { attempt, points: most, complete };
  });
}

/** The olympiads' rule. A problem without subtasks is one as a whole, and equal scores share a rank. */
export const subtasksRule: Rule = {
  title: 'Best on each subtask',
  summary: 'A team keeps its best score on each subtask, over all its submissions.',
  legend: 'Ranked by points. A team keeps its best score on each subtask, over all its submissions.',
  passFail: false,
  combines: true,
  look: pointsLook,
  isAgainstField: (problem) => problem.againstField,
  needs: (problem) => (problem.againstField ? 'tests' : 'subtasks'),
  pacers: (attempts, context) => (context.problem.againstField ? relativeRule.pacers(attempts, context) : []),
  cell(attempts, { scoring, problem }, field) {
    if (problem.againstField) {
      const counted = pickAgainstField(attempts, { scoring: { ...scoring, counting: 'best' }, problem }, field);
      return { ...plainCell(attempts, counted), score: counted ? problem.weight * field.points(counted.result) : 0 };
    }
    const steps = keptAfter(attempts);
    const last = steps.at(-1);
    // The attempt that stands for the cell is the one that brought the team to its score.
    const reached = last && steps.find(({ points }) => compareScores(points, last.points) === 0);
    const cell = plainCell(attempts, reached?.attempt);
    if (!reached) return cell;
    // One attempt's mean cost says nothing of a score that several made.
    const isOwn = compareScores(reached.attempt.result.points, reached.points) === 0;
    return {
      ...cell,
      score: problem.weight * reached.points,
      ...(!isOwn && { cost: null }),
      ...(reached.complete && { solved: true, verdict: 'AC' }),
    };
  },
  tieBreak: () => 0,
};
