// What collecting remembers: the host's choices, and where each program was found.
import type { Database } from './database.ts';
import { readValue, writeValue } from './settings.ts';

/** `team` is an id, or null for a folder that is left out. */
export interface FolderChoice {
  folder: string;
  team: string | null;
}

export interface FileChoice {
  /** The folder or zip that it holds for, or empty for all. */
  source: string;
  /** From where the teams' folders are. */
  path: string;
  /** An id, or null for its folder's team. */
  team: string | null;
  /** Null if it is left out. */
  problem: string | null;
}

export const readFolderChoices = (database: Database): FolderChoice[] =>
  database.all('SELECT folder, team FROM folder_choices');

/** Those for this source alone come last. */
export const readFileChoices = (database: Database, source: string): FileChoice[] =>
  database.all(`SELECT * FROM file_choices WHERE source IN ('', ?) ORDER BY source, rowid`, source);

/** Like the next three, it returns how many rows it changed. */
export function writeFolderChoice(database: Database, { folder, team }: FolderChoice): number {
  const sql = `INSERT INTO folder_choices VALUES (?, ?)
    ON CONFLICT DO UPDATE SET team = excluded.team WHERE team IS NOT excluded.team`;
  return database.run(sql, folder, team);
}

export function writeFileChoice(database: Database, { source, path, team, problem }: FileChoice): number {
  const sql = `INSERT INTO file_choices VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET team = excluded.team, problem = excluded.problem
    WHERE (team, problem) IS NOT (excluded.team, excluded.problem)`;
  return database.run(sql, source, path, team, problem);
}

export const deleteFolderChoice = (database: Database, folder: string): number =>
  database.run('DELETE FROM folder_choices WHERE folder = ?', folder);

export const deleteFileChoice = (database: Database, source: string, path: string): number =>
  database.run('DELETE FROM file_choices WHERE source = ? AND path = ?', source, path);

export function passChoices(database: Database, from: string, to: string): void {
  for (const table of ['folder_choices', 'file_choices'])
    database.run(`UPDATE ${table} SET team = ? WHERE team = ?`, to, from);
}

/** A submission's program was found in a folder or zip. The submission may since have been moved. */
export interface Sighting {
  submission: number;
  source: string;
  /** The team's folder, if it was in one. */
  folder: string | null;
  team: string;
  problem: string;
}

export function insertSighting(database: Database, { submission, source, folder, team, problem }: Sighting): void {
  database.run('INSERT INTO sightings VALUES (NULL, ?, ?, ?, ?, ?)', submission, source, folder, team, problem);
}

/** Newest first. */
export const readSightings = (database: Database, team: string, problem: string): Sighting[] =>
  database.all('SELECT * FROM sightings WHERE team = ? AND problem = ? ORDER BY id DESC', team, problem);

/** The id of the team that each folder last went to, or of the one that this has become. */
export function teamsOfFolders(database: Database): FolderChoice[] {
  return database.all(`SELECT o.folder, coalesce(t.id, s.team) AS team, max(o.id)
    FROM sightings o JOIN submissions s ON s.id = o.submission LEFT JOIN teams t ON t.id = o.team
    WHERE o.folder IS NOT NULL GROUP BY o.folder`);
}

/** A team's submissions for a problem, with those that were collected for it and moved. The latest is first. */
export function versionsOf(
  database: Database,
  team: string,
  problem: string,
): { id: number; at: number; hash: string | null; fingerprint: string | null }[] {
  const sql = `SELECT id, at, program_hash AS hash, fingerprint FROM submissions WHERE id IN (
      SELECT id FROM submissions WHERE team = ? AND problem = ?
      UNION SELECT submission FROM sightings WHERE team = ? AND problem = ?)
    ORDER BY at DESC, id DESC`;
  return database.all(sql, team, problem, team, problem);
}

/** The folders of a source in which a program was found, with the names of the teams that have it now. */
export function foldersThatHeld(
  database: Database,
  source: string,
  fingerprint: string,
): { folder: string; team: string }[] {
  const sql = `SELECT DISTINCT o.folder, t.name AS team
    FROM submissions s JOIN sightings o ON o.submission = s.id JOIN teams t ON t.id = s.team
    WHERE s.fingerprint = ? AND o.source = ? AND o.folder IS NOT NULL AND NOT s.ignored`;
  return database.all(sql, fingerprint, source);
}

/** The collections that are undone, and had taken programs from this source or made choices. */
export function undoneCollections(database: Database, source: string): number[] {
  const sql = `SELECT id FROM changes c WHERE undone
    AND EXISTS (SELECT 1 FROM edits WHERE change = c.id AND (
      "table" IN ('folder_choices', 'file_choices') OR ("table" = 'sightings' AND before ->> 'source' = ?)))
    AND EXISTS (SELECT 1 FROM audit WHERE change = c.id AND action IN ('collect', 'submit'))`;
  return database.all<{ id: number }>(sql, source).map(({ id }) => id);
}

const encodingKey = (source: string): string => `names in ${source}`;

/** What the host has said that a zip's names are written in. */
export const readEncodingChoice = (database: Database, source: string): string | undefined =>
  readValue<{ encoding: string }>(database, encodingKey(source))?.encoding;

export function writeEncodingChoice(database: Database, source: string, encoding: string): void {
  writeValue(database, encodingKey(source), { encoding });
}
