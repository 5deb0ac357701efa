import fc from 'fast-check';
import type { Verdict } from '../../run.ts';
import { minuteMs } from '../clock.ts';
import type { Attempt, Facts, Result, TeamStatus } from '../facts.ts';
import { type RuleName, ruleNames } from '../rules/index.ts';

export const team = (id: string, status: TeamStatus = 'ranked', groups: string[] = []) => ({
  id,
  name: id,
  organisation: '',
  groups,
  status,
  solver: false,
});

export const problem = (id: string, more = {}) => ({
  id,
  title: id,
  weight: 1,
  againstField: false,
  better: 'lower' as const,
  ...more,
});

export function result(costs: (number | null)[], points?: number, verdict?: Verdict): Result {
  const won = costs.every((cost) => cost !== null);
  return {
    verdict: verdict ?? (won ? 'AC' : 'WA'),
    points: points ?? (won ? 100 : 0),
    tests: costs.map((_, index) => `test-${index}`),
    costs,
  };
}

/** Its subtasks are worth 20, 30 and 50. */
export function bySubtask(points: number[], fulls = [20, 30, 50]): Result {
  const costs = points.map((own) => own || null);
  const subtasks = points.map((own, index) => ({ name: `s${index}`, points: own, full: fulls[index] }));
  return {
    ...result(
      costs,
      points.reduce((sum, own) => sum + own),
    ),
    subtasks,
  };
}

/** Each attempt is a team, a problem, a minute and a result. Teams and problems are those that are named. */
export function factsOf(
  rule: RuleName,
  list: [string, string, number, Result | null][],
  more: Partial<Facts> = {},
): Facts {
  return {
    rule,
    counting: 'best',
    penaltyMinutes: 20,
    lengthMs: 300 * minuteMs,
    problems: [...new Set(list.map((entry) => entry[1]))].map((id) => problem(id)),
    teams: [...new Set(list.map((entry) => entry[0]))].map((id) => team(id)),
    attempts: list.map(([team, problem, minute, result], index) => ({
      id: index + 1,
      team,
      problem,
      time: minute * minuteMs,
      result,
    })),
    ...more,
  };
}

const teamIds = ['a', 'b', 'c', 'd', 'e'];
const problemIds = ['p', 'q', 'r'];

// Few values, so that ties are common.
export const anyResult: fc.Arbitrary<Result | null> = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(
        fc.array(fc.constantFrom(0, 1, 3, 6, 7, 9, null), { minLength: 3, maxLength: 3 }),
        fc.constantFrom(10, 30.1, 100),
      )
      .map(([costs, points]) => result(costs, costs.includes(null) ? 0 : points)),
  },
  {
    weight: 3,
    arbitrary: fc
      .tuple(fc.constantFrom(0, 20), fc.constantFrom(0, 10.1, 30), fc.constantFrom(0, 50))
      .map((points) => bySubtask(points)),
  },
  { weight: 1, arbitrary: fc.constantFrom(null, result([], 0, 'CE'), result([], 0, 'JE'), result([], 100, 'AC')) },
);

export const anyAttempt = fc.record({
  team: fc.constantFrom(...teamIds),
  problem: fc.constantFrom(...problemIds),
  time: fc.integer({ min: -2, max: 62 }).map((step) => step * 5 * minuteMs),
  result: anyResult,
  ignored: fc.integer({ min: 0, max: 15 }).map((roll) => roll === 0),
});

const status = fc.constantFrom<TeamStatus>(
  'ranked',
  'ranked',
  'ranked',
  'ranked',
  'unranked',
  'hidden',
  'disqualified',
);

export const anyFacts: fc.Arbitrary<Facts> = fc.record({
  rule: fc.constantFrom(...ruleNames),
  counting: fc.constantFrom('best', 'last'),
  penaltyMinutes: fc.constant(20),
  lengthMs: fc.constant(300 * minuteMs),
  problems: fc.tuple(
    ...problemIds.map((id) =>
      fc
        .record({
          weight: fc.constantFrom(1, 1, 0.1, 3),
          againstField: fc.boolean(),
          better: fc.constantFrom('lower', 'lower', 'higher'),
        })
        .map((more) => problem(id, more)),
    ),
  ),
  teams: fc.tuple(
    ...teamIds.map((id) =>
      fc.tuple(status, fc.subarray(['x', 'y'])).map(([status, groups]) => team(id, status, groups)),
    ),
  ),
  attempts: fc
    .array(anyAttempt, { maxLength: 40, size: 'max' })
    .map((list) => list.map((attempt, index): Attempt => ({ ...attempt, id: index + 1 }))),
});
