import { minuteMs } from '../src-shared/standings/clock.ts';

const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const timeOnly = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

/** In the user's own way of writing it. Today's date is left out. */
export function formatMoment(moment: number): string {
  return (new Date(moment).toDateString() === new Date().toDateString() ? timeOnly : dayAndTime).format(moment);
}

/** Rough, for an estimate: "4 s", "3 min", "1.5 h". */
export function formatRoughly(ms: number): string {
  if (ms < 1000) return 'under a second';
  if (ms < 90_000) return `${Math.round(ms / 1000)} s`;
  return ms < 90 * minuteMs ? `${Math.round(ms / minuteMs)} min` : `${Math.round(ms / (6 * minuteMs)) / 10} h`;
}

/** As a `datetime-local` input holds it. */
export function toLocalInput(moment: number): string {
  return new Date(moment - new Date(moment).getTimezoneOffset() * minuteMs).toISOString().slice(0, 19);
}
