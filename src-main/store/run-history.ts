import { join } from 'node:path';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import type { ComparedRun } from '../../src-shared/compare/types.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Parameters } from '../../src-shared/games/game.ts';
import type { KeptScore, Version } from '../../src-shared/history/types.ts';
import { type BlobSource, writableHomeFolder } from '../platform/index.ts';
import { openUserDatabase } from './user-database.ts';

const formatVersion = 1;
const schema = `
  PRAGMA auto_vacuum = INCREMENTAL;
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS bundles (hash TEXT PRIMARY KEY, bundle BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place TEXT NOT NULL,
    problemHash TEXT NOT NULL,
    identity TEXT,
    program TEXT NOT NULL REFERENCES bundles,
    source TEXT NOT NULL REFERENCES bundles,
    note TEXT NOT NULL,
    about TEXT NOT NULL
  );
  CREATE TABLE IF NOT EXISTS runs (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    test TEXT NOT NULL,
    name TEXT NOT NULL,
    parameters TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (version, test)
  ) WITHOUT ROWID;`;

export interface NewVersion {
  /** A game's id, or the real path of a package. */
  place: string;
  /** By which a package that has moved is known again. */
  problemHash: string;
  /** A later version with the same identity adds its runs to this one. Null if none is to. */
  identity: string | null;
  /** The hashes of what was played, and of what it was made from. */
  program: string;
  source: string;
  version: Omit<Version, 'id'>;
}

export interface KeptRun {
  test: string;
  name: string;
  parameters: Parameters;
  result: ComparedRun;
}

type Stored = Record<string, unknown>;
const toVersion = ({ id, note, about }: Stored): Version => ({ id, ...JSON.parse(about as string), note });

/** Every run of `judge` and `compare`, with the programs. Nothing leaves it unless the user removes it. */
export class RunHistory implements Disposable {
  private readonly db: DatabaseSync;
  private readonly insertRun: StatementSync;

  constructor(path = join(writableHomeFolder(), 'history.sqlite')) {
    this.db = openUserDatabase(path, 'the history', formatVersion, schema);
    this.db.exec('PRAGMA synchronous = NORMAL');
    // Its version may have been removed while it played.
    this.insertRun = this.db.prepare('INSERT OR IGNORE INTO runs SELECT id, ?, ?, ?, ? FROM versions WHERE id = ?');
  }

  /** Returns its number, which is that of an earlier one with the same identity unless that has another note. */
  add({ place, problemHash, identity, program, source, version }: NewVersion, blobs: BlobSource): number {
    const { note, ...about } = version;
    const same = this.db
      .prepare("SELECT id FROM versions WHERE place = ? AND identity = ? AND ? IN (note, '') ORDER BY id DESC")
      .get(place, identity, note);
    if (same) return Number(same.id);
    for (const hash of [program, source]) {
      if (!this.db.prepare('SELECT 1 FROM bundles WHERE hash = ?').get(hash))
        this.db.prepare('INSERT OR IGNORE INTO bundles VALUES (?, ?)').run(hash, blobs.get(hash));
    }
    const insert = this.db.prepare('INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)');
    return Number(
      insert.run(place, problemHash, identity, program, source, note, JSON.stringify(about)).lastInsertRowid,
    );
  }

  addRun(version: number, { test, name, parameters, result }: KeptRun): void {
    this.insertRun.run(test, name, JSON.stringify(parameters), JSON.stringify(result), version);
  }

  /** Where problems were, the latest first. With a hash, only those where that package was. */
  places(problemHash: string | null = null): { place: string; versions: number }[] {
    const sql = `SELECT place, count(*) AS versions FROM versions WHERE problemHash = coalesce(?, problemHash)
      GROUP BY place ORDER BY max(id) DESC`;
    return this.db.prepare(sql).all(problemHash) as { place: string; versions: number }[];
  }

  move(from: string, to: string): void {
    this.db.prepare('UPDATE versions SET place = ? WHERE place = ?').run(to, from);
  }

  /** The oldest first. */
  versions(place: string): Version[] {
    return this.db
      .prepare('SELECT id, note, about FROM versions WHERE place = ? ORDER BY id')
      .all(place)
      .map(toVersion);
  }

  /** By its number, with or without `version:` or `#` in front. */
  find(wanted: string | number): Version & Record<'place' | 'programHash' | 'sourceHash', string> {
    const key = String(wanted).replace(/^(version:|#)/i, '');
    const row = this.db.prepare('SELECT * FROM versions WHERE CAST(id AS TEXT) = ?').get(key);
    if (!row) throw new UserError(`There is no version "${key}". The problem’s history has their numbers.`);
    return {
      ...toVersion(row),
      place: String(row.place),
      programHash: String(row.program),
      sourceHash: String(row.source),
    };
  }

  /** Those of the oldest version first. */
  scores(place: string): KeptScore[] {
    const sql = `SELECT version, test, name, result ->> 'verdict' AS verdict, result ->> 'cost' AS cost,
        json_patch(coalesce(result -> 'data', '{}'), parameters) AS figures
      FROM versions JOIN runs ON version = id WHERE place = ? ORDER BY id`;
    const rows = this.db.prepare(sql).all(place) as Stored[];
    return rows.map((row) => ({ ...row, figures: JSON.parse(row.figures as string) }) as KeptScore);
  }

  runs(version: number): KeptRun[] {
    const rows = this.db.prepare('SELECT * FROM runs WHERE version = ?').all(version) as Record<
      keyof KeptRun,
      string
    >[];
    return rows.map(({ test, name, parameters, result }) => ({
      test,
      name,
      parameters: JSON.parse(parameters),
      result: JSON.parse(result),
    }));
  }

  bundle(hash: string): Uint8Array {
    return this.db.prepare('SELECT bundle FROM bundles WHERE hash = ?').get(hash)?.bundle as Uint8Array;
  }

  setNote(wanted: string | number, note: string): void {
    this.db.prepare('UPDATE versions SET note = ? WHERE id = ?').run(note, this.find(wanted).id);
  }

  remove(wanted: string | number): void {
    const { id, programHash, sourceHash } = this.find(wanted);
    this.db.prepare('DELETE FROM versions WHERE id = ?').run(id);
    const used = 'SELECT 1 FROM versions WHERE hash IN (program, source)';
    this.db.prepare(`DELETE FROM bundles WHERE hash IN (?, ?) AND NOT EXISTS (${used})`).run(programHash, sourceHash);
    this.db.exec('PRAGMA incremental_vacuum');
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}
