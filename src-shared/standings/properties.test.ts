import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Board, isInContest, rank } from './board.ts';
import { minuteMs } from './clock.ts';
import type { Facts } from './facts.ts';
import { history } from './history.ts';
import { statistics } from './statistics.ts';
import type { Standings } from './table.ts';
import { anyAttempt, anyFacts, anyResult, factsOf, result } from './testing/facts.ts';

const frozenFrom = 200 * minuteMs;
const check = (property: fc.IProperty<any>) => fc.assert(property, { numRuns: 300 });
const totals = ({ rows }: Standings) =>
  rows.map(({ rank, id, score, penalty, tieBreak }) => ({ rank, id, score, penalty, tieBreak }));
const shuffled = <Item>(items: readonly Item[]) => fc.shuffledSubarray([...items], { minLength: items.length });

test('the order of teams, problems and submissions changes nothing', () => {
  const reordered = anyFacts.chain((facts) =>
    fc.tuple(
      fc.constant(facts),
      fc.record({
        teams: shuffled(facts.teams),
        problems: shuffled(facts.problems),
        attempts: shuffled(facts.attempts),
      }),
    ),
  );
  check(
    fc.property(
      reordered,
      ([facts, other]) => void expect(totals(rank({ ...facts, ...other }))).toEqual(totals(rank(facts))),
    ),
  );
});

test('relative ranks are those of exact fractions', () => {
  const costs = fc.array(fc.constantFrom(3, 7, 11, 21, 33, 77), { minLength: 4, maxLength: 4 });
  // Every team has a twin with the same costs in another order, and one team sets the same best on every test.
  const field = fc.array(
    costs.chain((own) => fc.tuple(fc.constant(own), shuffled(own))),
    { minLength: 2, maxLength: 8 },
  );
  check(
    fc.property(field, (pairs) => {
      const all = [[1, 1, 1, 1], ...pairs.flat()];
      const exact = all.map((own) => own.reduce((sum, cost) => sum + 231 / cost, 0));
      const { rows } = rank(
        factsOf(
          'relative',
          all.map((own, index) => [String(index), 'p', 1, result(own)]),
        ),
      );
      for (const row of rows) expect(row.rank).toBe(1 + exact.filter((other) => other > exact[Number(row.id)]).length);
    }),
  );
});

test('the icpc rule agrees with a plain count', () => {
  check(
    fc.property(anyFacts, (any) => {
      const facts: Facts = { ...any, rule: 'icpc' };
      const keys = facts.teams
        .filter(({ status }) => status === 'ranked')
        .map(({ id }) => {
          let [solved, penalty, last] = [0, 0, 0];
          for (const problem of facts.problems) {
            const own = facts.attempts
              .filter((a) => a.team === id && a.problem === problem.id && isInContest(a, facts.lengthMs))
              .sort((a, b) => a.time - b.time);
            const solve = own.findIndex((a) => a.result?.verdict === 'AC');
            if (solve < 0) continue;
            solved++;
            penalty +=
              own[solve].time / minuteMs + 20 * own.slice(0, solve).filter((a) => a.result?.verdict === 'WA').length;
            last = Math.max(last, own[solve].time / minuteMs);
          }
          return { id, solved, penalty, order: solved * 1e9 - penalty * 1e3 - last };
        });
      const { rows } = rank(facts);
      for (const { id, solved, penalty, order } of keys) {
        const place = 1 + keys.filter((other) => other.order > order).length;
        expect(rows.find((row) => row.id === id)).toMatchObject({ rank: place, score: solved, penalty });
      }
    }),
  );
});

test('the subtasks rule agrees with a plain count', () => {
  check(
    fc.property(anyFacts, (any) => {
      const problems = any.problems.map((problem) => ({ ...problem, againstField: false }));
      const facts: Facts = { ...any, rule: 'subtasks', problems };
      for (const row of rank(facts).rows.filter(({ rank }) => rank !== null)) {
        problems.forEach((problem, index) => {
          const results = facts.attempts
            .filter((a) => a.team === row.id && a.problem === problem.id && isInContest(a, facts.lengthMs))
            .flatMap((a) => a.result ?? []);
          const best = [0, 1, 2].map((at) => Math.max(0, ...results.map(({ subtasks }) => subtasks?.[at].points ?? 0)));
          const points = Math.max(best[0] + best[1] + best[2], ...results.map((each) => each.points));
          expect(row.cells[index].score).toBeCloseTo(problem.weight * points, 6);
        });
      }
    }),
  );
});

test('a submission that improves nothing moves nothing', () => {
  check(
    fc.property(anyFacts, fc.nat(), fc.boolean(), (any, pick, worse) => {
      const facts: Facts = { ...any, counting: 'best', lengthMs: null };
      const earlier = facts.attempts.filter((attempt) => isInContest(attempt, null) && attempt.result);
      fc.pre(earlier.length > 0);
      const copied = earlier[pick % earlier.length];
      const repeat = {
        ...copied,
        id: 1000,
        time: 1000 * minuteMs,
        result: worse ? result([null, null, null]) : copied.result,
      };
      expect(totals(rank({ ...facts, attempts: [...facts.attempts, repeat] }))).toEqual(totals(rank(facts)));
    }),
  );
});

test('under the points rule, a failed submission with record costs moves no tie-break', () => {
  check(
    fc.property(anyFacts, anyAttempt, (any, attempt) => {
      const problems = any.problems.map((problem) => ({ ...problem, againstField: false, better: 'lower' as const }));
      const facts: Facts = { ...any, rule: 'points', counting: 'best', problems };
      const failed = { ...attempt, id: 1000, result: result([0, 0, null]) };
      expect(totals(rank({ ...facts, attempts: [...facts.attempts, failed] }))).toEqual(totals(rank(facts)));
    }),
  );
});

test('teams without a rank change nothing for those with one', () => {
  check(
    fc.property(anyFacts, (facts) => {
      const ranked = { ...facts, teams: facts.teams.filter(({ status }) => status === 'ranked') };
      expect(rank(facts).rows.filter((row) => row.rank !== null)).toEqual(rank(ranked).rows);
    }),
  );
});

test('a board that takes changes one at a time agrees with a full ranking', () => {
  const changes = fc.array(fc.tuple(fc.nat(60), anyAttempt), { maxLength: 15 });
  check(
    fc.property(anyFacts, changes, fc.constantFrom({}, { frozenFrom }), (facts, list, view) => {
      const board = new Board(facts, view);
      const attempts = new Map(facts.attempts.map((attempt) => [attempt.id, attempt]));
      for (const [id, change] of list) {
        const { team, problem } = attempts.get(id) ?? change;
        attempts.set(id, { ...change, id, team, problem });
        board.put(attempts.get(id)!);
        expect(JSON.stringify(board.standings())).toBe(
          JSON.stringify(rank({ ...facts, attempts: [...attempts.values()] }, view)),
        );
      }
    }),
  );
});

test('contests that differ only in frozen results look the same', () => {
  const seen = (facts: Facts) =>
    JSON.stringify([
      rank(facts, { frozenFrom }),
      statistics(new Board(facts, { frozenFrom })),
      history(facts, { frozenFrom }, undefined, 4),
    ]);
  check(
    fc.property(anyFacts, fc.infiniteStream(anyResult), (facts, results) => {
      const attempts = facts.attempts.map((attempt) =>
        attempt.time >= frozenFrom ? { ...attempt, result: results.next().value } : attempt,
      );
      expect(seen({ ...facts, attempts })).toBe(seen(facts));
    }),
  );
});

test('revealing every submission gives the final standings', () => {
  check(
    fc.property(anyFacts, (facts) => {
      const revealed = new Set(facts.attempts.map(({ id }) => id));
      expect(rank(facts, { frozenFrom, revealed }).rows).toEqual(rank(facts).rows);
    }),
  );
});

test('the history is the standings at each of its moments', () => {
  check(
    fc.property(anyFacts, (facts) => {
      const { times, teams } = history(facts, {}, undefined, 3);
      times.forEach((at, step) => {
        const { rows } = rank(facts, { at });
        expect(teams.map(({ ranks }) => ranks[step])).toEqual(
          teams.map(({ id }) => rows.find((row) => row.id === id)!.rank),
        );
      });
      expect(teams.map(({ scores }) => scores.at(-1))).toEqual(rank(facts).rows.map(({ score }) => score));
    }),
  );
});
