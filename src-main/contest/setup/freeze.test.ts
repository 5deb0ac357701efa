import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import type { HostChange } from '../../../src-shared/contract/contest-changes.ts';
import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { changeSiteSettings, siteSettings } from '../../site/settings.ts';
import { changeIds } from '../../store/index.ts';
import { makeChange } from '../changes/changes.ts';
import type { Contest } from '../contest.ts';
import { standingsOf } from '../results/standings.ts';
import { takeHomeOf, writeTakeHomePages } from '../results/take-home.ts';
import { hand, judgeAll, newContest, ScriptedExecutor } from '../testing/contests.ts';
import { changeClock, previewClock } from './clock.ts';

const start = Date.UTC(2030, 0, 1);
const minutes = (count: number) => count * 60_000;
const at = (minute: number) => vi.setSystemTime(start + minutes(minute));
afterEach(() => void vi.useRealTimers());

/** An hour, frozen from minute 45. */
function hourLong(settings = {}) {
  at(0);
  return newContest({
    clock: { start, lengthMs: minutes(60), freezeMs: minutes(15), pauses: [], thawed: false },
    ...settings,
  });
}
async function solve(contest: Contest, team: string, cost = '1') {
  hand(contest, team, cost);
  await judgeAll(contest, new ScriptedExecutor());
}
const publicCells = (contest: Contest) =>
  standingsOf(contest, { public: true }).rows.map(({ team, cells }) => ({ team, ...cells[0] }));
const shown = (contest: Contest) => publicCells(contest).flatMap(({ team, verdict }) => (verdict ? team : []));

const span = (least: number, most: number) => fc.integer({ min: least, max: most }).map(minutes);
const anyChange: fc.Arbitrary<ClockAction> = fc.oneof(
  fc
    .constantFrom(...(['start', 'pause', 'resume', 'end', 'freeze', 'remove', 'thaw'] as const))
    .map((action) => ({ action })),
  span(1, 60).map((byMs) => ({ action: 'extend' as const, byMs })),
  ...[
    { start: fc.option(span(-60, 90).map((offset) => start + offset)) },
    { lengthMs: span(1, 150) },
    { freezeMs: span(0, 30) },
    { start: span(-30, 30).map((offset) => start + offset), lengthMs: span(30, 120), freezeMs: span(0, 30) },
  ].map((times) => fc.record({ action: fc.constant('set' as const), ...times })),
);

test('whatever the host does to the clock, no hidden result becomes public but by a thaw', async () => {
  let everHidden = 0;
  const steps = fc.array(fc.tuple(fc.nat(8), fc.boolean(), anyChange), { minLength: 4, maxLength: 14 });
  await fc.assert(
    fc.asyncProperty(fc.nat(60), steps, async (minute, steps) => {
      const contest = await hourLong();
      const hidden = new Set<string>();
      for (const [index, [wait, submits, change]] of steps.entries()) {
        at((minute += wait));
        // Each team submits once, so a cell tells of one submission.
        if (submits) await solve(contest, `team ${index}`);
        for (const { team, pending } of publicCells(contest)) if (pending > 0) hidden.add(team);
        everHidden += hidden.size;
        try {
          changeClock(contest.database, change);
          if (change.action === 'thaw') hidden.clear();
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
        expect(shown(contest).filter((team) => hidden.has(team))).toEqual([]);
        // Without a freeze the replays could be opened.
        if (hidden.size > 0) expect(standingsOf(contest, { public: true }).frozenFrom).not.toBeNull();
      }
      await contest.close();
    }),
    { numRuns: 120 },
  );
  expect(everHidden).toBeGreaterThan(100);
});

const smallId = fc.integer({ min: 1, max: 5 });
const anyMending = fc.oneof(
  anyChange.map((change) => ({ kind: 'clock', change })),
  fc.record({ kind: fc.constant('move'), submission: smallId, at: span(-10, 90).map((offset) => start + offset) }),
  fc.record({ kind: fc.constant('move'), submission: smallId, team: smallId.map(String) }),
  fc.record({ kind: fc.constant('merge'), team: smallId.map(String), into: smallId.map(String) }),
  fc.record({ kind: fc.constant('admit'), submission: fc.option(smallId, { nil: undefined }) }),
  { weight: 3, arbitrary: fc.nat(3) },
) as fc.Arbitrary<HostChange | number>;

test('nor does one by moving, merging, undoing or redoing', async () => {
  let refused = 0;
  const steps = fc.array(fc.tuple(fc.nat(5), fc.boolean(), anyMending), { minLength: 8, maxLength: 18 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 35, max: 55 }), steps, async (minute, steps) => {
      const contest = await hourLong();
      const { database } = contest;
      const hidden = new Set<number>();
      const inPublic = (judged: boolean) =>
        contest.read((ledger) => {
          const column = ledger.board({ frozenFrom: ledger.frozenFrom }).columns.get('string')!;
          const attempts = [...ledger.teams.keys()].flatMap((team) => column.attemptsOf(team));
          return attempts.flatMap(({ id, result }) => (!!result === judged ? id : []));
        });
      for (const [index, [wait, submits, step]] of steps.entries()) {
        at((minute += wait));
        if (submits) await solve(contest, `team ${index}`);
        for (const id of inPublic(false)) hidden.add(id);
        // A number is one of the latest changes, to be undone or redone.
        const id = (typeof step === 'number' && changeIds(database)[step]) || 1;
        const kind = changeIds(database, -1, true).includes(id) ? 'redo' : 'undo';
        const change: HostChange = typeof step === 'number' ? { kind, entries: [id] } : step;
        try {
          makeChange(database, change);
          if (change.kind === 'clock' && change.change.action === 'thaw') hidden.clear();
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          if (change.kind !== 'clock' && error.message.includes('--force')) refused++;
        }
        expect(inPublic(true).filter((id) => hidden.has(id))).toEqual([]);
      }
      await contest.close();
    }),
    { numRuns: 60 },
  );
  expect(refused).toBeGreaterThan(0);
});

test('an undo that would open the replays, or the contest after them, takes force', async () => {
  const { database } = await hourLong();
  at(10);
  changeClock(database, { action: 'end' });
  const ended = changeIds(database, 1);
  changeSiteSettings(database, { replaysOpen: true });
  changeSiteSettings(database, { replaysOpen: false });
  expect(() => makeChange(database, { kind: 'undo', entries: changeIds(database, 1) })).toThrow('open the replays');
  expect(() => makeChange(database, { kind: 'undo', entries: ended })).toThrow('secret tests in hand');
});

test('the freeze gives way to a new length, and is itself shortened only by force', async () => {
  const contest = await hourLong();
  const { database } = contest;
  at(50);
  await solve(contest, 'Ann');
  expect(changeClock(database, { action: 'set', lengthMs: minutes(75), freezeMs: minutes(15) })).toEqual([
    'The leaderboard is frozen from 0:45:00, since a later freeze would show 1 result that it has hidden.',
  ]);
  const shorter: ClockAction = { action: 'set', freezeMs: minutes(15) };
  expect(() => changeClock(database, shorter)).toThrow('would show the public 1 result');
  expect(previewClock(database, { action: 'set', start: null }).warnings).toEqual([
    'The new times leave 1 submission outside the contest, not counted.',
  ]);
  expect(shown(contest)).toEqual([]);
  changeClock(database, shorter, true);
  expect(shown(contest)).toEqual(['Ann']);
});

test.each([
  [50, { action: 'set', lengthMs: minutes(700) }],
  [50, { action: 'set', lengthMs: minutes(90) }],
  [10, { action: 'extend', byMs: minutes(100) }],
] as const)('at minute %i, a mistyped %j is corrected by giving the length', async (minute, mistake) => {
  const contest = await hourLong();
  at(10);
  await solve(contest, 'Ann');
  at(minute);
  if (minute > 45) await solve(contest, 'Bob');
  changeClock(contest.database, mistake);
  changeClock(contest.database, { action: 'set', lengthMs: minutes(70) });
  at(55);
  expect([standingsOf(contest, { public: true }).frozenFrom, shown(contest)]).toEqual([minutes(45), ['Ann']]);
});

test('a mistyped start is corrected without freezing what was public', async () => {
  const contest = await hourLong();
  at(10);
  await solve(contest, 'Ann');
  changeClock(contest.database, { action: 'set', start: start - minutes(720) });
  changeClock(contest.database, { action: 'set', start });
  expect(shown(contest)).toEqual(['Ann']);
});

test.each(['open replays', 'replays that were closed again', 'take-home pages'])(
  'after %s, a contest goes on only by force',
  async (way) => {
    const { database } = await hourLong().then(async (contest) => {
      at(61);
      changeClock(contest.database, { action: 'thaw' });
      if (way === 'take-home pages') await writeTakeHomePages(contest, scratchFolder());
      else changeSiteSettings(contest.database, { replaysOpen: true });
      if (way.includes('closed')) changeSiteSettings(contest.database, { replaysOpen: false });
      return contest;
    });
    const extension: ClockAction = { action: 'extend', byMs: minutes(5) };
    for (const change of [extension, { action: 'set', start: null }, { action: 'remove' }] as ClockAction[]) {
      expect(() => changeClock(database, change)).toThrow('with the secret tests in hand');
    }
    changeClock(database, extension, true);
    expect(siteSettings(database).replaysOpen).toBe(false);
  },
);

test("a take-home page from before the thaw says so, and knows nothing of others' frozen results", async () => {
  const contest = await hourLong({ rule: 'relative' });
  at(10);
  await solve(contest, 'Ann', '10');
  at(50);
  await solve(contest, 'Bob', '5');
  const told = () => {
    const { frozenFrom, rank, score, submissions } = takeHomeOf(contest, '1');
    return [frozenFrom, rank, score, submissions[0].points, submissions[0].runs[0].points];
  };
  expect(told()).toEqual([minutes(45), 1, 100, 100, 100]);
  changeClock(contest.database, { action: 'thaw' });
  expect(told()).toEqual([null, 2, 50, 50, 50]);
});
