import { z } from 'zod';

export const minuteMs = 60_000;
/** The last moment that a date can hold with a four-digit year. */
export const momentSchema = z.number().int().min(0).max(253_402_300_799_999);
export const spanSchema = z
  .number()
  .int()
  .min(0)
  .max(3660 * 24 * 60 * minuteMs);

/** Moments are milliseconds since 1970. Contest time is milliseconds since the start, less the pauses. */
export const clockSchema = z.object({
  /** Null while the contest waits for the host to start it. */
  start: momentSchema.nullable(),
  lengthMs: spanSchema.positive(),
  /** How long before the end the public leaderboard freezes; 0 for never. */
  freezeMs: spanSchema.default(0),
  /** In order. Only the last may still be going on. */
  pauses: z.array(z.object({ from: momentSchema, to: momentSchema.nullable() })).default([]),
  /** The host has lifted the freeze. */
  thawed: z.boolean().default(false),
  /** The freeze as it was planned, where an early end has cut it off: its contest time, and how long it was. */
  cutFreeze: z.object({ from: spanSchema, spanMs: spanSchema }).optional(),
});
export type Clock = z.infer<typeof clockSchema>;

/** `open` is a contest without a clock. */
export type Phase = 'open' | 'before' | 'running' | 'paused' | 'ended';

/** Negative before the start. */
export function contestTime(clock: Clock, moment: number): number {
  if (clock.start === null) return -1;
  let time = moment - clock.start;
  for (const { from, to } of clock.pauses) time -= Math.max(0, Math.min(moment, to ?? moment) - from);
  return time;
}

/** When the clock first shows this time. Null if that hangs on a start or a resumption that is yet to come. */
export function momentOf(clock: Clock, time: number): number | null {
  if (clock.start === null) return null;
  let moment = clock.start + time;
  for (const { from, to } of clock.pauses) {
    if (from >= moment) break;
    if (to === null) return null;
    moment += to - from;
  }
  return moment;
}

export function phaseAt(clock: Clock | null, moment: number): Phase {
  if (!clock) return 'open';
  const time = contestTime(clock, moment);
  if (time < 0) return 'before';
  if (time >= clock.lengthMs) return 'ended';
  return clock.pauses.at(-1)?.to === null ? 'paused' : 'running';
}

/** What is submitted at this moment does not count. */
export const isOutOfTime = (clock: Clock | null, moment: number): boolean =>
  ['before', 'ended'].includes(phaseAt(clock, moment));

/** Nothing more is waited for: the contest has ended, or has no clock. */
export const isOver = (clock: Clock | null, moment: number): boolean =>
  ['ended', 'open'].includes(phaseAt(clock, moment));

/** The contest time from which results are kept from the public, or null if none are. */
export function freezeTime(clock: Clock | null): number | null {
  return clock && clock.freezeMs > 0 && !clock.thawed ? Math.max(0, clock.lengthMs - clock.freezeMs) : null;
}

/** "1:05:09". */
export function formatContestTime(time: number): string {
  const seconds = Math.floor(Math.abs(time) / 1000);
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${time < 0 ? '-' : ''}${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}
