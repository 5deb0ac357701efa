import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { teamStatuses, type Team } from '../standings/facts.ts';
import { inContest, submittedAt } from './contest-types.ts';

export const teamChangeSchema = z.object({
  name: z.string().optional(),
  organisation: z.string().optional(),
  /** Names or ids. A new name makes a group. */
  groups: z.array(z.string()).optional(),
  status: z.enum(teamStatuses).optional(),
  /** For the audit log. */
  reason: z.string().max(2000).optional(),
});
export type TeamChange = z.infer<typeof teamChangeSchema>;

export const rosterSourceSchema = z.object({
  /** A CSV, TSV or xlsx file, or pasted text. */
  source: z.union([z.object({ path: z.string() }), z.object({ text: z.string() })]),
  /** Where the guess is wrong or there is none: a text file's encoding, and the title of the names' column. */
  encoding: z.string().optional(),
  column: z.string().optional(),
  /** The title of a column that is joined to the names' one. */
  surname: z.string().optional(),
  /** Without a header, the columns are called "Column 1" and so on. By default only pasted text may lack one. */
  header: z.boolean().optional(),
});
export type RosterSource = z.infer<typeof rosterSourceSchema>;

export interface RosterPreview {
  /** The header's titles, and the one that the names are taken from. */
  columns: string[];
  nameColumn: string | null;
  surnameColumn: string | null;
  header: boolean;
  /** Null for xlsx and pasted text. */
  encoding: string | null;
  rows: {
    line: number;
    name: string;
    id: string | null;
    organisation: string;
    groups: string[];
    /** `known` is in the contest already, and gets the row's organisation and groups. `skipped` has a note. */
    action: 'new' | 'known' | 'skipped';
    note: string;
  }[];
  /** Guesses and ambiguities that the host should look at. */
  warnings: string[];
}

export const collectionSchema = z.object({
  /** A folder or a zip. */
  path: z.string(),
  /** By default now, or the contest's last moment if that is earlier. */
  at: submittedAt,
  /** Of a zip's names, where the guess is wrong. */
  encoding: z.string().optional(),
  /** The host's choice for a team's folder: a team's name, which is added if it is new, or null to leave it out. */
  folders: z.array(z.object({ folder: z.string(), team: z.string().nullable() })).optional(),
  /**
   * Files or folders that the host assigns by hand, by their path in the preview. `team` is a name, by default that of
   * its folder's team, or null to leave it out. Several for one team and problem are one program.
   */
  files: z.array(z.object({ path: z.string(), team: z.string().nullish(), problem: z.string().optional() })).optional(),
  /** The contest keeps the two kinds of choice above. These folders and paths are rid of theirs. */
  forget: z.array(z.string()).optional(),
  /** With false, a folder that matches no team waits for a choice, and does not make one. */
  newTeams: z.boolean().optional(),
});
export type Collection = z.infer<typeof collectionSchema>;

export interface CollectedFolder {
  folder: string;
  /** A name. */
  team: string | null;
  /** An `ambiguous` folder fits several teams, its candidates, or none, and waits for the host's choice. */
  match: 'exact' | 'similar' | 'chosen' | 'new' | 'ambiguous' | 'left out';
  candidates: string[];
  /** Where it fits none: the teams that it nearly does, and what a team of its own could be called. */
  near: string[];
  newName: string | null;
}

export interface SkippedFile {
  path: string;
  reason: string;
  /** What it may be meant for. */
  team: string | null;
  problem: string | null;
  /** The team's folder that it is in. */
  folder?: string;
  /** The file or folder that would be its program. There is none for a file that cannot be read. */
  item?: string;
  /** By the host. */
  leftOut?: boolean;
}

export interface CollectedProgram {
  path: string;
  team: string;
  problem: string;
  /** It is in the contest already, and is not added again. */
  known: boolean;
  /** The team has gone back to it, so it is added again. */
  back: boolean;
  byHand: boolean;
  files: string[];
  folder?: string;
  /** Another team, which got it from the same folder before. */
  alsoWith?: string;
}

export interface CollectionPreview {
  at: number;
  /** What a zip's names were read as, where neither it nor the host says. */
  guessedEncoding: string | null;
  /** What they were read as because the host chose it for this zip before. */
  keptEncoding?: string;
  folders: CollectedFolder[];
  programs: CollectedProgram[];
  /** Every file that is not taken. */
  skipped: SkippedFile[];
  /** The names that no team had, with those of the teams that they nearly are. */
  newTeams: { name: string; near: string[] }[];
  /** What `folders` and `forget` name, and is not there. */
  absent: string[];
}

/** In programs. The last has the result. */
export interface CollectionProgress {
  done: number;
  total: number;
  collected?: CollectionPreview;
}

export interface WatchedFolder {
  path: string;
  /** Submissions added since the watch began. */
  added: number;
  skipped: CollectionPreview['skipped'];
  /** Why it cannot be read just now, as when a stick is out. The watch goes on. */
  error: string | null;
  /** An undo is the cause, and it waits for the host. */
  isHeld?: boolean;
}

const ofTeam = inContest.extend({ team: z.string() });
const roster = rosterSourceSchema.extend(inContest.shape);
const collection = collectionSchema.extend(inContest.shape);

export const contestTeamsContract = {
  add: oc.input(teamChangeSchema.extend({ ...inContest.shape, name: z.string() })).output(type<Team>()),
  /** `team` is an id. */
  update: oc.input(teamChangeSchema.extend(ofTeam.shape)).output(type<Team>()),
  /** Refused for a team with submissions, unless it is a bundled solver. */
  remove: oc.input(ofTeam).output(z.void()),
  previewRoster: oc.input(roster).output(type<RosterPreview>()),
  importRoster: oc.input(roster).output(type<RosterPreview>()),
  previewCollection: oc.input(collection).output(type<CollectionPreview>()),
  collect: oc.input(collection).output(type<CollectionPreview>()),
  collecting: oc.input(collection).output(eventIterator(type<CollectionProgress>())),
  /** Collects from a folder whenever its files change and settle, also when the contest is next opened. Null stops that. */
  watchFolder: oc.input(inContest.extend({ collection: collectionSchema.nullable() })).output(z.void()),
  /** It changes under the topic `folder`. */
  watchedFolder: oc.input(inContest).output(type<WatchedFolder | null>()),
};
