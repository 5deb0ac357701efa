import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { type Clock, contestTime, freezeTime, momentOf, phaseAt } from '../../../src-shared/standings/clock.ts';
import { hand, judgeAll, newContest, places, ScriptedExecutor } from '../testing/contests.ts';
import { changeClock, changedClock } from './clock.ts';

const waiting: Clock = { start: null, lengthMs: 1000, freezeMs: 200, pauses: [], thawed: false };
const after = (...steps: [number, ClockAction['action'] | ClockAction][]) =>
  steps.reduce(
    (clock, [now, step]) =>
      changedClock(clock, (typeof step === 'string' ? { action: step } : step) as ClockAction, now)!,
    waiting,
  );

test('a pause stops the clock and moves the end', () => {
  const paused = after([5000, 'start'], [5100, 'pause']);
  expect([phaseAt(waiting, 9e9), phaseAt(paused, 9e9), contestTime(paused, 9e9), momentOf(paused, 1000)]).toEqual([
    'before',
    'paused',
    100,
    null,
  ]);
  const resumed = after([5000, 'start'], [5100, 'pause'], [5400, 'resume']);
  expect([6299, 6300].map((now) => phaseAt(resumed, now))).toEqual(['running', 'ended']);
  expect(() => after([5000, 'start'], [5100, 'resume'])).toThrow('Cannot resume the contest: it is running.');
});

test('extending and ending early keep the freeze where it was', () => {
  expect(freezeTime(after([0, 'start'], [900, { action: 'extend', byMs: 500 }]))).toBe(800);
  expect(freezeTime(after([0, 'start'], [900, 'end']))).toBe(800);
  const ended = after([0, 'start'], [300, 'pause'], [500, 'end']);
  expect([phaseAt(ended, 500), freezeTime(ended), contestTime(ended, 400) < ended.lengthMs]).toEqual([
    'ended',
    null,
    true,
  ]);
});

test('a freeze that an early end has cut off comes back with the time that is added', () => {
  const extended = (...spans: number[]) =>
    after(
      [0, 'start'],
      [300, 'end'],
      ...spans.map((byMs) => [310, { action: 'extend', byMs }] as [number, ClockAction]),
    );
  expect(extended(700)).toEqual({ ...waiting, start: 0 });
  expect([[900], [400], [100], [100, 100, 500]].map((spans) => freezeTime(extended(...spans)))).toEqual([
    800, 500, 300, 800,
  ]);
  expect(freezeTime(after([0, 'start'], [300, 'end'], [310, { action: 'set', lengthMs: 1000, freezeMs: 0 }]))).toBe(
    800,
  );
});

test("a rehearsal's thaw does not outlast a new start", () => {
  expect(freezeTime(after([0, 'start'], [900, 'thaw'], [950, { action: 'set', start: null }]))).toBe(800);
});

test('momentOf undoes contestTime', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(100), { maxLength: 8 }), fc.nat(150), (marks, time) => {
      marks.sort((a, b) => a - b);
      const pauses = marks.flatMap((from, index) =>
        index % 2 === 0 && index + 1 < marks.length ? [{ from, to: marks[index + 1] }] : [],
      );
      const clock = { ...waiting, start: 0, pauses };
      expect(contestTime(clock, momentOf(clock, time)!)).toBe(time);
    }),
  );
});

test('the public sees no result from the freeze on until it is lifted, and nothing counts outside the contest', async () => {
  const contest = await newContest({ clock: { ...waiting, start: 5000 } });
  for (const [team, at] of Object.entries({ early: 4999, open: 5799, frozen: 5800, late: 6000 }))
    hand(contest, team, '1', { at });
  await judgeAll(contest, new ScriptedExecutor());
  const scoring = (view: object) => places(contest, view).flatMap(([, team, score]) => (score ? [team] : []));
  expect([scoring({}), scoring({ public: true }), scoring({ at: 799 })]).toEqual([
    ['frozen', 'open'],
    ['open'],
    ['open'],
  ]);
  changeClock(contest.database, { action: 'thaw' });
  expect(scoring({ public: true })).toEqual(['frozen', 'open']);
  expect(() => changeClock(contest.database, { action: 'set', freezeMs: 2000 })).toThrow('longer than the contest');
});
