import { networkInterfaces } from 'node:os';
import { z } from 'zod';
import type { Settings } from '../../src-shared/contract/contest-types.ts';
import { doorSchema, type SiteState } from '../../src-shared/contract/site-host.ts';
import { type SiteSettings, siteSettingsSchema, usualFeedback } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { freezeTime, isOver } from '../../src-shared/standings/clock.ts';
import type { Contest } from '../contest/index.ts';
import { defineSetting, hashOf } from '../platform/index.ts';
import { audit, type Database, markTestsShown, readSettings, readValue, writeValue } from '../store/index.ts';

const defaults: SiteSettings = { registration: false, feedback: usualFeedback, trials: null, replaysOpen: false };

export function siteSettings(database: Database): SiteSettings {
  return siteSettingsSchema.parse({ ...defaults, ...readValue<object>(database, 'site') });
}

/** Why the secret tests have to stay secret at this moment, or null if they need not. */
export function replaysRefusal({ clock }: Settings, now: number): string | null {
  if (!isOver(clock, now)) return 'Replays show any secret tests and others’ play, so they open after the end.';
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
    if (before.replaysOpen || change.replaysOpen) markTestsShown(database);
    database.touch('site');
    audit(database, 'site', `Changed the site's ${changes.map(([key, value]) => `${key} to ${value}`).join(', ')}.`);
  });
}

const memorySchema = z.object({
  door: doorSchema.prefault({}),
  /** Until this moment, opening the contest in the window opens its site again. */
  resumeUntil: z.number().default(0),
  unisolated: z.boolean().default(false),
  /** The folder that the window collects from. */
  watched: z.string().nullable().default(null),
  /** The collections that were undone before that watch began. */
  watchedDespite: z.array(z.number()).default([]),
});
type Memory = z.infer<typeof memorySchema>;

// Outside the contest's file, since someone else's file must not be able to open a port or read a folder here.
const memories = defineSetting('sites', z.record(z.string(), memorySchema).default({}));
const keyOf = (contest: Contest, file = contest.file): string =>
  hashOf(JSON.stringify([file, contest.id])).slice(0, 32);

export function recall(contest: Contest): Memory {
  const all = memories.read();
  return contest.names.map((file) => all[keyOf(contest, file)]).findLast(Boolean) ?? memorySchema.parse({});
}

export function remember(contest: Contest, change: Partial<Memory>): void {
  memories.write({ ...memories.read(), [keyOf(contest)]: { ...recall(contest), ...change } });
}

const isVirtual = (name: string): boolean =>
  /^(docker|br-|veth|virbr|vbox|vmnet|tun|utun|tailscale|wg)|virtual|vethernet/i.test(name);

/** This machine's addresses on other networks than its own, those of containers and tunnels last. */
export function networks(): SiteState['networks'] {
  return Object.entries(networkInterfaces())
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ name, address })),
    )
    .sort((a, b) => Number(isVirtual(a.name)) - Number(isVirtual(b.name)));
}
