import type { Settings } from '../../src-shared/contract/contest-types.ts';
import { type SiteSettings, siteSettingsSchema } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { freezeTime, phaseAt } from '../../src-shared/standings/clock.ts';
import { audit, type Database, readSettings, readValue, writeValue } from '../store/index.ts';

const defaults: SiteSettings = { registration: false, feedback: 'tests', trials: null, replaysOpen: false };

export function siteSettings(database: Database): SiteSettings {
  return siteSettingsSchema.parse({ ...defaults, ...readValue<object>(database, 'site') });
}

/** Why the secret tests have to stay secret at this moment, or null if they need not. */
export function replaysRefusal({ clock }: Settings, now: number): string | null {
  if (!['ended', 'open'].includes(phaseAt(clock, now)))
    return 'Replays show the secret tests, so they open after the end.';
  return freezeTime(clock) === null ? null : 'Replays show the frozen results. Lift the freeze first.';
}

export function changeSiteSettings(database: Database, change: Partial<SiteSettings>): void {
  database.write(() => {
    const refusal = change.replaysOpen && replaysRefusal(readSettings(database), Date.now());
    if (refusal) throw new UserError(refusal);
    const before = siteSettings(database);
    const changes = (Object.keys(before) as (keyof SiteSettings)[])
      .filter((key) => change[key] !== undefined && change[key] !== before[key])
      .map((key) => [key, change[key]]);
    if (changes.length === 0) return;
    writeValue(database, 'site', { ...before, ...Object.fromEntries(changes) });
    database.touch('site');
    audit(database, 'site', `Changed the site's ${changes.map(([key, value]) => `${key} to ${value}`).join(', ')}.`);
  });
}
