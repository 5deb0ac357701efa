// What all the games of a league have in common.
import type { LeagueRequest } from '../../../src-shared/contract/league.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { fixedSeed } from '../../../src-shared/games/random.ts';
import { meetingName, type Pairing } from '../../../src-shared/league/schedule.ts';
import { limitsWith } from '../../../src-shared/run.ts';
import type { TestRef } from '../../judge/index.ts';
import { hashOf } from '../../platform/index.ts';
import { matchesOf, type Problem, seatsFor } from '../../problems/index.ts';

export interface Terms {
  /** Differs wherever the same players could get another result. */
  key: string;
  seats: number;
  testOf(pairing: Pairing): TestRef;
  warnings: string[];
}

export function termsOf(problem: Problem, request: LeagueRequest): Terms {
  const matches = matchesOf(problem);
  const given = request.tests?.length ? problem.readTests(request.tests) : null;
  if (given?.length === 0) throw new UserError('There are no tests at those paths. Give test files, or none at all.');
  const seats = seatsFor(problem, request.players, given ?? []);
  const seed = request.seed ?? fixedSeed;
  const tests = given?.map(({ hash }) => hash) ?? seed;
  const facts = [problem.rules, seats, tests, limitsWith(problem.limits, request.limits), request.portable];
  const idle = `The seed "${seed}" changes nothing, since these tests are not drawn from it.`;
  return {
    key: hashOf(JSON.stringify(facts)),
    seats,
    testOf: (pairing) =>
      given?.[pairing.round % given.length] ?? matches.test(`${seed} ${meetingName(pairing)}`, seats),
    warnings: given && request.seed !== undefined ? [idle] : [],
  };
}
