import type { Consequences } from '../../../src-shared/contract/contest-changes.ts';
import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import {
  type Clock,
  contestTime,
  formatContestTime,
  isOutOfTime,
  isOver,
  type Phase,
  phaseAt,
} from '../../../src-shared/standings/clock.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { coveringFreeze, withheldUnder } from './freeze.ts';
import { changedSettings } from './settings.ts';

export const phaseNames: Record<Phase, string> = {
  open: 'has no clock',
  before: 'has not started',
  running: 'is running',
  paused: 'is paused',
  ended: 'is over',
};

const started: Phase[] = ['running', 'paused', 'ended'];
const allowedIn: Record<Exclude<ClockAction['action'], 'set' | 'remove'>, Phase[]> = {
  start: ['before'],
  pause: ['running'],
  resume: ['paused'],
  end: ['running', 'paused'],
  extend: ['before', ...started],
  thaw: started,
  freeze: started,
};

function resumed(clock: Clock, now: number): Clock {
  return { ...clock, pauses: clock.pauses.map(({ from, to }) => ({ from, to: to ?? Math.max(from, now) })) };
}

/**
 * The freeze stays at its contest time. One that an early end has cut off comes back with the time that is added: at
 * its old contest time if the contest reaches that, and else over as much of the last minutes as is yet to come.
 */
function withLength({ cutFreeze, ...clock }: Clock, lengthMs: number, now: number): Clock {
  const planned = cutFreeze ?? { from: clock.lengthMs - clock.freezeMs, spanMs: clock.freezeMs };
  if (planned.spanMs === 0) return { ...clock, lengthMs };
  const played = Math.min(contestTime(clock, now), clock.lengthMs);
  const from = cutFreeze ? Math.min(planned.from, Math.max(played, lengthMs - planned.spanMs)) : planned.from;
  const isCut = from < planned.from || from >= lengthMs;
  return { ...clock, lengthMs, freezeMs: Math.max(0, lengthMs - from), ...(isCut && { cutFreeze: planned }) };
}

const setsFreeze = (clock: Clock | null, change: ClockAction): boolean =>
  change.action === 'remove' || (change.action === 'set' && (change.freezeMs ?? clock?.freezeMs) !== clock?.freezeMs);

/**
 * A longer contest stretches its freeze. Counted from a nearer end, that would reach back over what everyone has seen,
 * or to before the start, and a mistyped length could not be corrected.
 */
function shortensFreeze(clock: Clock, lengthMs: number, now: number): boolean {
  const from = clock.lengthMs - clock.freezeMs;
  const hasBegun = !isOver(clock, now) && contestTime(clock, now) >= from;
  return from < lengthMs && lengthMs < clock.lengthMs && (hasBegun || clock.freezeMs > lengthMs);
}

export function changedClock(clock: Clock | null, change: ClockAction, now: number): Clock | null {
  if (change.action === 'remove') return null;
  if (change.action === 'set') {
    const { start = clock?.start ?? null, lengthMs = clock?.lengthMs, freezeMs = clock?.freezeMs ?? 0 } = change;
    if (lengthMs === undefined) throw new UserError("A clock needs the contest's length. Give that too.");
    const pauses = clock?.pauses.filter(({ from }) => start !== null && from >= start) ?? [];
    // The thaw of a rehearsal must not cost the real contest its freeze.
    const thawed = !!clock?.thawed && start !== null && start <= now;
    const staysPut = clock && (clock.cutFreeze || (start === clock.start && shortensFreeze(clock, lengthMs, now)));
    return staysPut && !setsFreeze(clock, change)
      ? withLength({ ...clock, start, pauses, thawed }, lengthMs, now)
      : { start, lengthMs, freezeMs, pauses, thawed };
  }
  const phase = phaseAt(clock, now);
  if (!clock || !allowedIn[change.action].includes(phase)) {
    throw new UserError(`Cannot ${change.action} the contest: it ${phaseNames[phase]}.`);
  }
  switch (change.action) {
    case 'start':
      return { ...clock, start: now };
    case 'pause':
      return { ...clock, pauses: [...clock.pauses, { from: now, to: null }] };
    case 'resume':
      return resumed(clock, now);
    case 'extend':
      return withLength(clock, clock.lengthMs + change.byMs, now);
    case 'end': {
      // What was submitted during a last pause stays inside the contest, by a millisecond.
      const running = resumed(clock, now - 1);
      return withLength(running, Math.max(1, contestTime(running, now)), now);
    }
    default:
      return { ...clock, thawed: change.action === 'thaw' };
  }
}

export function describeClock(clock: Clock | null): string {
  if (!clock) return 'no clock';
  const start = clock.start === null ? 'when the host says' : new Date(clock.start).toISOString();
  const freeze = clock.freezeMs > 0 ? `, frozen for the last ${formatContestTime(clock.freezeMs)}` : '';
  return `start ${start}, length ${formatContestTime(clock.lengthMs)}${freeze}${clock.thawed ? ', thawed' : ''}`;
}

export function countingChanges(submissions: store.Dated[], before: Clock | null, after: Clock | null): string[] {
  const moved = submissions.filter(({ at, ignored }) => !ignored && isOutOfTime(before, at) !== isOutOfTime(after, at));
  const gained = moved.filter(({ at }) => !isOutOfTime(after, at)).length;
  const lost = moved.length - gained;
  return [
    ...(lost > 0 ? [`The new times leave ${counted(lost, 'submission')} outside the contest, not counted.`] : []),
    ...(gained > 0 ? [`The new times bring ${counted(gained, 'submission')} into the contest, to be counted.`] : []),
  ];
}

export const frozenResultsDanger = (results: string): string =>
  `This would show the public ${results} that the freeze has hidden.`;
export const secretTestsDanger =
  'This would let teams submit with the secret tests in hand, from replays or take-home pages.';

export function reopensWithTests(database: Database, before: Clock | null, after: Clock | null, now: number): boolean {
  return isOver(before, now) && (after ? !isOver(after, now) : before !== null) && store.wereTestsShown(database);
}

export function expectMeant(dangers: string[], force: boolean): void {
  if (dangers.length > 0 && !force) throw new UserError(`${dangers.join(' ')} If you mean that, add --force.`);
}

function plan(
  database: Database,
  change: ClockAction,
  now: number,
): Consequences & { clock: Clock | null; withheld: store.Withheld; reopens: boolean } {
  const settings = store.readSettings(database);
  const before = settings.clock;
  const asked = changedSettings(settings, { clock: changedClock(before, change, now) }).clock;
  const submissions = store.submissionDates(database);
  const withheld = store.readWithheld(database);
  const hidden = withheldUnder(before, submissions, withheld);
  const { clock: covering, shown } = coveringFreeze(before, asked, hidden);
  // A change of the freeze itself is done as it is asked, or not at all. Any other gives way to what is hidden.
  const isMeant = change.action === 'thaw' || setsFreeze(before, change);
  const clock = isMeant ? asked : covering;
  const results = counted(shown.size, 'result');
  const reopens = reopensWithTests(database, before, clock, now);

  const warnings = countingChanges(submissions, before, clock);
  const dangers: string[] = [];
  if (shown.size > 0 && change.action === 'thaw')
    warnings.push(`The public sees ${results} that the freeze has hidden.`);
  else if (shown.size > 0 && isMeant) dangers.push(frozenResultsDanger(results));
  else if (shown.size > 0 && clock) {
    const from = formatContestTime(clock.lengthMs - clock.freezeMs);
    warnings.push(
      `The leaderboard is frozen from ${from}, since a later freeze would show ${results} that it has hidden.`,
    );
  }
  if (reopens && store.hasSecretTests(database)) dangers.push(secretTestsDanger);
  // One that an undo has taken out may yet be brought back.
  const known = new Set([...(change.action === 'thaw' ? [] : withheld.ids), ...hidden.map(({ id }) => id)]);
  const ids = [...known].filter((id) => !(isMeant && shown.has(id)));
  return { clock, warnings, dangers, reopens, withheld: { ids, upTo: submissions.at(-1)?.id ?? 0 } };
}

export function previewClock(database: Database, change: ClockAction): Consequences {
  const { warnings, dangers } = database.read(() => plan(database, change, Date.now()));
  return { warnings, dangers };
}

/** Returns what the host should be told. A change that gives a secret away takes `force`. */
export function changeClock(database: Database, change: ClockAction, force = false): string[] {
  return database.write(() => {
    const { clock, warnings, dangers, reopens, withheld } = plan(database, change, Date.now());
    expectMeant(dangers, force);
    store.writeSettings(database, { ...store.readSettings(database), clock });
    store.writeWithheld(database, withheld);
    if (reopens) store.closeTests(database);
    store.audit(database, 'clock', `Clock: ${change.action}. Now ${describeClock(clock)}.`);
    return warnings;
  });
}
