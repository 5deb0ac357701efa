import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { Build } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import { hashOf, writableHomeFolder } from '../platform/index.ts';
import { openUserDatabase } from './user-database.ts';

const formatVersion = 1;
const schema = `
  CREATE TABLE IF NOT EXISTS builds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    problem TEXT NOT NULL,
    path TEXT NOT NULL,
    hash TEXT NOT NULL,
    name TEXT UNIQUE,
    pinned INTEGER NOT NULL DEFAULT 0,
    savedAt INTEGER NOT NULL,
    bundle BLOB NOT NULL
  );`;
const columns = 'id, problem, path, name, pinned, savedAt, length(bundle) AS bytes';

/** How many builds of one program are kept, besides those that are pinned or named. */
export const keptBuilds = 20;

const toBuild = (row: Record<string, unknown>): Build => ({ ...(row as Build), pinned: row.pinned === 1 });

/** Copies of the programs that were watched, so that an earlier build can play again. */
export class BuildHistory implements Disposable {
  private readonly db: DatabaseSync;

  constructor(path = join(writableHomeFolder(), 'builds.sqlite')) {
    this.db = openUserDatabase(path, 'the builds', formatVersion, schema);
  }

  /** Keeps a build, unless it is the same as that program's latest. Returns it. */
  record(problem: string, path: string, bundle: Uint8Array): Build {
    const [hash, own] = [hashOf(bundle), 'FROM builds WHERE problem = ? AND path = ?'];
    const latest = this.db.prepare(`SELECT hash ${own} ORDER BY id DESC LIMIT 1`).get(problem, path);
    if (latest?.hash !== hash) {
      const insert = 'INSERT INTO builds (problem, path, hash, savedAt, bundle) VALUES (?, ?, ?, ?, ?)';
      this.db.prepare(insert).run(problem, path, hash, Date.now(), bundle);
      const old = `SELECT id ${own} AND NOT pinned AND name IS NULL ORDER BY id DESC LIMIT -1 OFFSET ${keptBuilds}`;
      this.db.prepare(`DELETE FROM builds WHERE id IN (${old})`).run(problem, path);
    }
    return toBuild(this.db.prepare(`SELECT ${columns} ${own} ORDER BY id DESC LIMIT 1`).all(problem, path)[0]);
  }

  /** The same program's build before this one. */
  before({ id, problem, path }: Build): Build | null {
    const row = this.db
      .prepare(`SELECT ${columns} FROM builds WHERE problem = ? AND path = ? AND id < ? ORDER BY id DESC`)
      .get(problem, path, id);
    return row ? toBuild(row) : null;
  }

  list(): Build[] {
    return this.db.prepare(`SELECT ${columns} FROM builds ORDER BY id DESC`).all().map(toBuild);
  }

  /** By its number or its name, with or without `build:` in front. */
  find(wanted: string): Build {
    const key = wanted.replace(/^build:/, '');
    const row = this.db.prepare(`SELECT ${columns} FROM builds WHERE CAST(id AS TEXT) = ? OR name = ?`).get(key, key);
    if (!row) throw new UserError(`There is no build "${key}". "tiltyard builds" lists those that are kept.`);
    return toBuild(row);
  }

  bundle({ id }: Build): Uint8Array {
    return this.db.prepare('SELECT bundle FROM builds WHERE id = ?').get(id)?.bundle as Uint8Array;
  }

  change(wanted: string, changes: { name?: string; pinned?: boolean }): void {
    const build = this.find(wanted);
    const name = changes.name === undefined ? build.name : changes.name.trim() || null;
    if (name !== null && (/^\d+$/.test(name) || name.length > 80)) {
      throw new UserError("A build's name has 80 characters at most, and cannot be a number. Choose another.");
    }
    const holder = this.db.prepare('SELECT id FROM builds WHERE name = ? AND id != ?').get(name, build.id);
    if (holder) throw new UserError(`Build ${holder.id} is called "${name}" already. Choose another name.`);
    const pinned = Number(changes.pinned ?? build.pinned);
    this.db.prepare('UPDATE builds SET name = ?, pinned = ? WHERE id = ?').run(name, pinned, build.id);
  }

  /** Drops a build, unless it is pinned or named. */
  forget({ id }: Build): void {
    this.db.prepare('DELETE FROM builds WHERE id = ? AND NOT pinned AND name IS NULL').run(id);
  }

  remove(wanted: string): void {
    this.db.prepare('DELETE FROM builds WHERE id = ?').run(this.find(wanted).id);
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}
