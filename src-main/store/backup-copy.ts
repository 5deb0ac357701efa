/*
 * Tests and programs are most of a large contest, and never change. So its backups leave them out, and share one file
 * that holds each of them once. Such a backup has an application id of its own, so that it is not taken for a contest.
 */
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Worker } from 'node:worker_threads';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { applicationId, hashOf, holdFile, homeFolder, removeIfPossible } from '../platform/index.ts';
import { markHeld } from './holders.ts';

/** "TilB". */
const sharingId = 0x54696c42;
/** A contest with fewer bytes of tests and programs is backed up whole. */
const worthSharing = 1 << 20;
/** How long a pool is kept without asking whether any backup needs it. One may be in the making, or away on a stick. */
const graceMs = 30 * 24 * 60 * 60 * 1000;

const poolOf = (contest: string): string =>
  join(homeFolder('backups', 'shared'), `${hashOf(contest).slice(0, 16)}.sqlite`);

const markNeeded = (pool: string): void => utimesSync(pool, new Date(), new Date());

/** Removes the pools whose backups have all been deleted. `contestsBackedUp` is slow, and is called about once a month. */
export function prunePools(contestsBackedUp: () => string[]): void {
  const folder = homeFolder('backups', 'shared');
  const isOld = (pool: string): boolean => pool.endsWith('.sqlite') && Date.now() - statSync(pool).mtimeMs > graceMs;
  const old = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(isOld);
  if (old.length === 0) return;
  const needed = new Set(contestsBackedUp().map(poolOf));
  for (const pool of old) {
    if (needed.has(pool)) markNeeded(pool);
    else if (isOld(pool)) for (const suffix of ['', '-journal']) rmSync(pool + suffix, { force: true });
  }
}

const valueOf = (database: DatabaseSync, sql: string): unknown => Object.values(database.prepare(sql).get() ?? {})[0];
const isSharing = (backup: DatabaseSync): boolean => valueOf(backup, 'PRAGMA application_id') === sharingId;

/** The id of the contest in a file, or in a backup. */
export function contestIn(database: DatabaseSync): string {
  return String(valueOf(database, `SELECT json ->> 'id' FROM settings WHERE key = 'identity'`));
}

export function sharedBytes(backup: DatabaseSync): number {
  return isSharing(backup) ? Number(valueOf(backup, 'SELECT sum(bytes) FROM shared_blobs')) : 0;
}

// Copying a large contest takes seconds, which the thread that serves the window cannot spare.
const copier = `
  const { path, draft, pool, mark } = process.getBuiltinModule('node:worker_threads').workerData;
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
  const fs = process.getBuiltinModule('node:fs');
  const value = (database, sql) => Object.values(database.prepare(sql).get())[0];

  function copyWithoutBlobs(copy) {
    copy.exec('PRAGMA busy_timeout = 600000; PRAGMA trusted_schema = OFF; PRAGMA auto_vacuum = INCREMENTAL');
    // Attaching would create it.
    fs.accessSync(path);
    copy.prepare('ATTACH ? AS contest').run(path);
    copy.prepare('ATTACH ? AS pool').run(pool);
    copy.exec(\`
      CREATE TABLE IF NOT EXISTS pool.blobs (hash TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;
      BEGIN;
      INSERT INTO pool.blobs SELECT hash, data FROM contest.blobs WHERE hash NOT IN (SELECT hash FROM pool.blobs)\`);
    const parts = copy.prepare("SELECT type, name, sql FROM contest.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY type != 'table'");
    for (const { type, name, sql } of parts.all()) {
      copy.prepare(sql).run();
      const table = '"' + name.replaceAll('"', '""') + '"';
      if (type === 'table' && name !== 'blobs') copy.exec('INSERT INTO main.' + table + ' SELECT * FROM contest.' + table);
    }
    copy.exec(\`
      DELETE FROM main.sqlite_sequence;
      INSERT INTO main.sqlite_sequence SELECT * FROM contest.sqlite_sequence;
      CREATE TABLE main.shared_blobs AS SELECT hash, length(data) AS bytes FROM contest.blobs;
      PRAGMA main.application_id = ${sharingId};
      PRAGMA main.user_version = \${value(copy, 'PRAGMA contest.user_version')};
      COMMIT\`);
  }

  const opened = [];
  const open = (file, options) => opened[opened.push(new DatabaseSync(file, options)) - 1];
  try {
    const contest = open(path, { readOnly: true });
    contest.exec('PRAGMA busy_timeout = 15000');
    if (value(contest, 'SELECT total(length(data)) FROM blobs') < ${worthSharing}) contest.prepare('VACUUM INTO ?').run(draft);
    else copyWithoutBlobs(open(draft, { enableForeignKeyConstraints: false }));
  } finally {
    for (const database of opened) database.close();
    if (mark) fs.rmSync(mark, { force: true });
  }`;

export async function copySharing(path: string, contest: string, draft: string): Promise<void> {
  const pool = poolOf(contest);
  if (existsSync(pool)) markNeeded(pool);
  using file = holdFile(path);
  // The thread removes it, since this one may be waiting for that in order to follow the file.
  const mark = markHeld(path, file.id);
  await once(new Worker(copier, { eval: true, workerData: { path, draft, pool, mark } }), 'exit').finally(
    () => mark && removeIfPossible(mark),
  );
}

/** Makes a whole contest of a backup of either kind. */
export function unpackBackup(backup: string, to: string): void {
  copyFileSync(backup, to);
  const database = new DatabaseSync(to);
  try {
    if (!isSharing(database)) return;
    const pool = poolOf(contestIn(database));
    if (!existsSync(pool)) throw new Error(`its tests and programs were in ${pool}, which is gone`);
    database.exec('PRAGMA busy_timeout = 600000');
    database.prepare('ATTACH ? AS pool').run(pool);
    const { changes } = database
      .prepare('INSERT INTO main.blobs SELECT hash, data FROM shared_blobs CROSS JOIN pool.blobs USING (hash)')
      .run();
    if (changes !== valueOf(database, 'SELECT count(*) FROM shared_blobs')) {
      throw new Error(`some of its tests and programs are missing from ${pool}`);
    }
    database.exec(`DROP TABLE shared_blobs; PRAGMA main.application_id = ${applicationId}`);
  } catch (error) {
    throw new UserError(`Cannot restore ${backup}: ${messageOf(error)}.`);
  } finally {
    database.close();
  }
}
