import { formatContestTime, minuteMs } from '../../src-shared/standings/clock.ts';

/** "1:05:09.250" in milliseconds, or NaN. Digits past the third decimal are dropped, so no minute is rounded up to. */
export function parseRelative(text: string): number {
  const match = /^(-?)(\d+):([0-5]\d):([0-5]\d)(?:\.(\d+))?$/.exec(text.trim());
  if (!match) return NaN;
  const [, sign, hours, minutes, seconds, fraction = ''] = match;
  const wholeMinutes = Number(hours) * 60 + Number(minutes);
  const ms = wholeMinutes * minuteMs + Number(seconds) * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
  return sign ? 0 - ms : ms;
}

/** PC² may name a zone. These names mean one thing only. */
const zones = new Map(
  Object.entries({
    UTC: 'Z',
    GMT: 'Z',
    EDT: '-04',
    EST: '-05',
    CDT: '-05',
    MDT: '-06',
    MST: '-07',
    PDT: '-07',
    PST: '-08',
  }),
);

/** "2031-04-05T09:00:00.000+02" in milliseconds since 1970, or NaN. It must name its zone. */
export function parseAbsolute(text: string): number {
  const plain = text.trim().replace(/[A-Z]{3}$/, (zone) => zones.get(zone) ?? zone);
  const match = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::(\d\d?)(\.\d+)?)? ?(?:Z|([+-]\d\d):?(\d\d)?)$/i.exec(plain);
  if (!match) return NaN;
  const [, date, time, seconds = '', fraction = '', zoneHours = '+00', zoneMinutes = '00'] = match;
  return Date.parse(`${date}T${time}:${seconds.padStart(2, '0')}${fraction}${zoneHours}:${zoneMinutes}`);
}

export function formatRelative(time: number): string {
  return `${formatContestTime(time)}.${String(Math.abs(time) % 1000).padStart(3, '0')}`;
}

export const formatAbsolute = (moment: number): string => new Date(moment).toISOString();
