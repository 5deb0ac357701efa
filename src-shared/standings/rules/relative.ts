import type { Attempt, Result } from '../facts.ts';
import type { Field } from '../field.ts';
import { pointsLook } from './look.ts';
import { type Context, isJudged, type JudgedAttempt, pickCounted, plainCell, type Rule } from './rule.ts';

export function pickAgainstField(
  attempts: readonly Attempt[],
  { scoring }: Context,
  field: Field,
): JudgedAttempt | undefined {
  return pickCounted(attempts, scoring, (result) => [field.points(result)]);
}

/** Each test gives 100 · best cost / own cost, and a problem the mean of its tests. Equal scores share a rank. */
export const relativeRule: Rule = {
  title: 'Relative to the best',
  summary: 'On each test the best cost or score gets 100, and the others their share.',
  legend:
    'Each test gives 100 · best cost / own cost, or own score / best score where higher is better, and a problem the mean of its tests.',
  passFail: false,
  look: pointsLook,
  isAgainstField: () => true,
  needs: () => 'tests',
  pacers: (attempts): Result[] => attempts.filter(isJudged).map((attempt) => attempt.result),
  cell(attempts, context, field) {
    const counted = pickAgainstField(attempts, context, field);
    const score = counted ? context.problem.weight * field.points(counted.result) : 0;
    return { ...plainCell(attempts, counted), score };
  },
  tieBreak: () => 0,
};
