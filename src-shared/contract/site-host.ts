import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Facts, View } from '../standings/facts.ts';
import type { ShownGame } from './contest-ladder.ts';
import { inContest, rowId } from './contest-types.ts';
import { type Message, messageText, type SiteSettings, siteSettingsSchema } from './site-types.ts';

export const loopback = '127.0.0.1';
export const everyNetwork = '0.0.0.0';
export const usualPort = 8642;

/** The first of a site's addresses that another device can reach. */
export const roomAddress = (addresses: string[]): string | undefined =>
  addresses.find((url) => new URL(url).hostname !== loopback);

/** Where a site listens. It belongs to this machine, and is kept outside the contest's file. */
export const doorSchema = z.object({
  host: z.string().min(1).default(loopback),
  /** Null until the site first opens, and 0 for any free port each time. */
  port: z.number().int().min(0).max(65_535).nullable().default(null),
  /** The paths of a certificate and its key, in PEM. */
  tls: z.object({ cert: z.string(), key: z.string() }).nullable().default(null),
  /** Further names that browsers may call this machine by. */
  names: z.array(z.string()).default([]),
});
export type Door = z.infer<typeof doorSchema>;

export interface Visitor {
  /** Null before signing in. */
  team: string | null;
  address: string;
  since: number;
}

export interface SiteState {
  door: Door;
  /** What to type into a browser, the likeliest first. None while the site is closed. */
  addresses: string[];
  /** Why it did not open again by itself. */
  error: string | null;
  networks: { name: string; address: string }[];
  /** Another machine has got through. */
  reached: boolean;
  visitors: Visitor[];
  settings: SiteSettings;
  /** Why the replays cannot be opened yet. */
  replaysRefusal: string | null;
  isolated: boolean;
  system: string;
}

export interface TeamCode {
  id: string;
  name: string;
  code: string;
}

export interface JuryMessage extends Message {
  /** Who asked. */
  teamName: string | null;
}

export interface Ceremony {
  facts: Facts;
  view: View;
  /** How many submissions are not judged yet, and so stay pending. */
  unjudged: number;
  /** How many of those will get no result, since their judging was cancelled. */
  cancelled: number;
  hasReplays: boolean;
  /** Where bots play each other: the game of the top two to end with, and what is not decided yet. */
  bestGame?: ShownGame | null;
  undecided?: string[];
}

/** The host's side of the contestants' site. None of it is on the network. */
export const siteHostContract = {
  state: oc.input(inContest).output(type<SiteState>()),
  /** Opens the site, or moves it. `unisolated` confirms it on a machine that cannot isolate programs. */
  open: oc.input(inContest.extend({ door: doorSchema, unisolated: z.boolean().optional() })).output(z.void()),
  close: oc.input(inContest).output(z.void()),
  configure: oc.input(siteSettingsSchema.partial().extend(inContest.shape)).output(z.void()),

  /** A team that has no code yet gets one. */
  codes: oc.input(inContest).output(type<TeamCode[]>()),
  /** Signs the team out everywhere. */
  resetCode: oc.input(inContest.extend({ team: z.string() })).output(z.void()),
  /** A page to print and cut up. */
  slips: oc.input(inContest.extend({ team: z.string().optional() })).output(z.string()),

  messages: oc.input(inContest).output(type<JuryMessage[]>()),
  announce: oc.input(inContest.extend({ text: messageText, problem: z.string().optional() })).output(z.void()),
  answer: oc.input(inContest.extend({ id: rowId, text: messageText, toAll: z.boolean() })).output(z.void()),

  /** These two return the folder that they made or filled. */
  saveKits: oc.input(inContest.extend({ folder: z.string() })).output(z.string()),
  export: oc.input(inContest.extend({ folder: z.string() })).output(z.string()),

  ceremony: oc.input(inContest.extend({ group: z.string().optional() })).output(type<Ceremony>()),
  /** The run, of those that count for this team and have a replay, that is the best to show. */
  finestRun: oc.input(inContest.extend({ team: z.string() })).output(rowId.nullable()),
};
