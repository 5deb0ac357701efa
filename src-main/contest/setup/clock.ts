import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { UserError } from '../../../src-shared/errors.ts';
import {
  type Clock,
  contestTime,
  formatContestTime,
  type Phase,
  phaseAt,
} from '../../../src-shared/standings/clock.ts';
import { audit, type Database, readSettings, writeSettings } from '../../store/index.ts';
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

/** The freeze stays at its contest time: moving it later would show results that the public was not to see. */
function withLength(clock: Clock, lengthMs: number): Clock {
  return { ...clock, lengthMs, freezeMs: clock.freezeMs && Math.max(0, clock.freezeMs + lengthMs - clock.lengthMs) };
}

export function changedClock(clock: Clock | null, change: ClockAction, now: number): Clock | null {
  if (change.action === 'remove') return null;
  if (change.action === 'set') {
    const { start = clock?.start ?? null, lengthMs = clock?.lengthMs, freezeMs = clock?.freezeMs ?? 0 } = change;
    if (lengthMs === undefined) throw new UserError("A clock needs the contest's length. Give that too.");
    const pauses = clock?.pauses.filter(({ from }) => start !== null && from >= start) ?? [];
    return { start, lengthMs, freezeMs, pauses, thawed: clock?.thawed ?? false };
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
      return withLength(clock, clock.lengthMs + change.byMs);
    case 'end': {
      // What was submitted during a last pause stays inside the contest, by a millisecond.
      const running = resumed(clock, now - 1);
      return withLength(running, Math.max(1, contestTime(running, now)));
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

export function changeClock(database: Database, change: ClockAction): void {
  database.write(() => {
    const settings = readSettings(database);
    const clock = changedClock(settings.clock, change, Date.now());
    writeSettings(database, changedSettings(settings, { clock }));
    audit(database, 'clock', `Clock: ${change.action}. Now ${describeClock(clock)}.`);
  });
}
