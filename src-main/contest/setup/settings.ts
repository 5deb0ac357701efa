import type { ClockAction, SettingsChange } from '../../../src-shared/contract/contest-setup.ts';
import { type Settings, settingsSchema } from '../../../src-shared/contract/contest-types.ts';
import { UserError } from '../../../src-shared/errors.ts';
import {
  type Clock,
  contestTime,
  formatContestTime,
  type Phase,
  phaseAt,
} from '../../../src-shared/standings/clock.ts';
import { directLanguages, languageTable } from '../../judge/index.ts';
import { audit, type Database, readSettings, shrinkFile, trimReplays, writeSettings } from '../../store/index.ts';

function checkLanguages(ids: readonly string[]): void {
  const known = [...languageTable().map(({ id }) => id), ...Object.keys(directLanguages)];
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UserError(`There is no language "${unknown}". There are ${known.join(', ')}.`);
}

/** The settings with what the change gives. Throws a UserError if they make no sense. */
export function changedSettings(settings: Settings, change: Partial<Settings>): Settings {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const parsed = settingsSchema.safeParse({ ...settings, ...Object.fromEntries(given) });
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new UserError(`The contest's ${path.join(' ')} cannot be used. ${message}.`);
  }
  const { clock } = parsed.data;
  if (clock && clock.freezeMs > clock.lengthMs) {
    throw new UserError('The freeze is longer than the contest. Give how long before the end the leaderboard freezes.');
  }
  if (change.languages) checkLanguages(change.languages);
  return parsed.data;
}

export function updateSettings(database: Database, change: SettingsChange): void {
  database.write(() => {
    const before = readSettings(database);
    const settings = changedSettings(before, change);
    const changes = (Object.keys(settings) as (keyof Settings)[])
      .filter((key) => JSON.stringify(settings[key]) !== JSON.stringify(before[key]))
      .map((key) => `${key} from ${JSON.stringify(before[key])} to ${JSON.stringify(settings[key])}`);
    if (changes.length === 0) return;
    writeSettings(database, settings);
    audit(database, 'settings', `Changed ${changes.join(', ')}.`);
    trimReplays(database, settings.replayBudgetMb);
    shrinkFile(database);
  });
}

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
