import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rank } from './board.ts';
import { minuteMs } from './clock.ts';
import { revealSteps, standingsAfter } from './reveal.ts';
import { anyFacts, factsOf, result, team } from './testing/facts.ts';

const anyView = fc.record({
  frozenFrom: fc.constantFrom(0, 100, 240).map((minute) => minute * minuteMs),
  group: fc.constantFrom(undefined, undefined, 'x'),
});

test('the reveal starts at the frozen board, ends in the final standings, and announces final ranks from the last', () => {
  fc.assert(
    fc.property(anyFacts, anyView, (facts, view) => {
      const steps = [...revealSteps(facts, view)];
      const final = rank(facts, { group: view.group }).rows;
      if (!view.group) expect(standingsAfter(facts, view, [])).toEqual(rank(facts, view));
      expect(standingsAfter(facts, view, steps).rows).toEqual(final);
      const winners = final.filter(({ rank }) => rank === 1);
      const due = [...winners, ...final.filter((row) => !winners.includes(row))].toReversed();
      expect(steps.filter(({ kind }) => kind === 'place')).toEqual(
        due.map(({ id, rank }) => ({ kind: 'place', team: id, rank })),
      );
      const lastKinds = new Map(steps.map(({ team, kind }) => [team, kind]));
      expect([...lastKinds.values()]).not.toContain('result');
    }),
    { numRuns: 600 },
  );
});

const told = (steps: Iterable<any>) => [...steps].map((step) => `${step.team} ${step.problem ?? step.rank}`);
const view = { frozenFrom: 240 * minuteMs };

test('under the icpc rule a team climbs, and is come back to', () => {
  const facts = factsOf('icpc', [
    ['lead', 'p', 10, result([1])],
    ['lead', 'p', 250, result([null])],
    ['lead', 'q', 250, result([null])],
    ['mid', 'p', 290, result([null])],
    ['tail', 'p', 245, result([1])],
    ['tail', 'q', 255, result([1])],
  ]);
  expect(told(revealSteps(facts, view))).toEqual(['tail p', 'mid p', 'mid 3', 'tail q', 'lead q', 'lead 2', 'tail 1']);
});

test('the winner comes last, even below a pace-setter', () => {
  const list: Parameters<typeof factsOf>[1] = [
    ['pace', 'p', 0, result([1])],
    ['second', 'p', 10, result([1], 40)],
    ['first', 'p', 250, result([1], 70)],
  ];
  const teams = [{ ...team('pace', 'unranked'), solver: true }, team('second'), team('first')];
  const steps = revealSteps(factsOf('points', list, { teams }), view);
  expect(told(steps)).toEqual(['first p', 'second 2', 'pace null', 'first 1']);
});

test('no place is announced that a later result would take back', () => {
  const list: Parameters<typeof factsOf>[1] = [
    ['high', 'p', 10, result([5])],
    ['low', 'p', 10, result([10])],
    ['high', 'p', 250, result([null])],
  ];
  expect(told(revealSteps(factsOf('relative', list, { counting: 'last' }), view))).toEqual([
    'high p',
    'high 2',
    'low 1',
  ]);
});
