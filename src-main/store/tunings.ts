import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { KeptTuning, TuneRequest } from '../../src-shared/contract/tune.ts';
import type { Outcome } from '../../src-shared/tune/round.ts';
import { writableHomeFolder } from '../platform/index.ts';
import { openUserDatabase } from './user-database.ts';

const formatVersion = 1;
const schema = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS tunings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    request TEXT NOT NULL,
    slots INTEGER,
    finished INTEGER NOT NULL DEFAULT 0,
    playedAt INTEGER NOT NULL
  );
  CREATE TABLE IF NOT EXISTS runs (
    tuning INTEGER NOT NULL REFERENCES tunings ON DELETE CASCADE,
    run TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (tuning, run)
  ) WITHOUT ROWID;`;

/** How many finished tunings are kept. An unfinished one stays until it is removed. */
const keptFinished = 50;

export interface TuningRun {
  outcome: Outcome;
  isolated: boolean;
  /** Why it gave no number, or in a game of several players, the first fault. */
  trouble?: string;
}

/** Each tuning's runs, written as they end, so that it can go on after a stop or a kill. */
export class Tunings implements Disposable {
  private readonly db: DatabaseSync;

  constructor(path = join(writableHomeFolder(), 'tunings.sqlite')) {
    this.db = openUserDatabase(path, 'the tunings', formatVersion, schema);
    this.db.exec('PRAGMA synchronous = NORMAL');
  }

  /** Starts a tuning, or takes it up again. Returns its runs so far. */
  begin(key: string, request: TuneRequest): Map<string, TuningRun> {
    const upsert = `INSERT INTO tunings (key, request, playedAt) VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET request = excluded.request, playedAt = excluded.playedAt RETURNING id`;
    const [row] = this.db.prepare(upsert).all(key, JSON.stringify(request), Date.now());
    const runs = this.db.prepare('SELECT run, result FROM runs WHERE tuning = ?').all(row.id);
    return new Map(runs.map(({ run, result }) => [String(run), JSON.parse(String(result))]));
  }

  /** Does nothing if the new key is taken. */
  rename(key: string, to: string): void {
    this.db.prepare('UPDATE OR IGNORE tunings SET key = ? WHERE key = ?').run(to, key);
  }

  /** A search keeps the slots that it began with, since its course depends on them. */
  slots(key: string, now: number): number {
    const update = 'UPDATE tunings SET slots = coalesce(slots, ?) WHERE key = ? RETURNING slots';
    return Number(this.db.prepare(update).all(now, key).at(0)?.slots ?? now);
  }

  add(key: string, run: string, result: TuningRun): void {
    const insert = 'INSERT OR IGNORE INTO runs SELECT id, ?, ? FROM tunings WHERE key = ?';
    this.db.prepare(insert).run(run, JSON.stringify(result), key);
  }

  finish(key: string): void {
    this.db.prepare('UPDATE tunings SET finished = 1 WHERE key = ?').run(key);
    const old = `SELECT id FROM tunings WHERE finished ORDER BY playedAt DESC LIMIT -1 OFFSET ${keptFinished}`;
    this.db.exec(`DELETE FROM tunings WHERE id IN (${old})`);
  }

  list(): KeptTuning[] {
    const runs = '(SELECT count(*) FROM runs WHERE tuning = id) AS runs';
    const rows = this.db.prepare(
      `SELECT key, request, finished, playedAt, ${runs} FROM tunings ORDER BY playedAt DESC`,
    );
    return rows.all().map(({ key, request, runs, finished, playedAt }) => ({
      key: String(key),
      request: JSON.parse(String(request)),
      runs: Number(runs),
      finished: finished === 1,
      playedAt: Number(playedAt),
    }));
  }

  remove(key: string): void {
    this.db.prepare('DELETE FROM tunings WHERE key = ?').run(key);
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}
