import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { type Cells, Journal } from './journal.ts';

export type Value = SQLInputValue | boolean | undefined;

const busyTimeoutMs = 15_000;
const checkpointDelayMs = 1000;
const sqliteBusy = 5;

const bound = (values: Value[]): SQLInputValue[] =>
  values.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));

/**
 * A connection to a contest. While it is being written to, the file has a write-ahead log beside it, so that
 * readers in other processes never wait. The log is copied into the file within a second of every change, and the
 * last process to close removes it: at rest, a contest is one plain file that also opens on a read-only disk.
 */
export class Database {
  readonly path: string;
  readonly readOnly: boolean;
  /** Called after each change that this connection commits. */
  onCommit: () => void = () => {};
  readonly journal = new Journal(this);
  private readonly connection: DatabaseSync;
  private readonly statements = new Map<string, StatementSync>();
  private readonly discardCopy: (() => void) | undefined;
  private inside: 'read' | 'write' | null = null;
  private logging = false;
  private checkpoint: NodeJS.Timeout | undefined;

  /** With a `copy`, that is read in place of the file, and discarded on closing. */
  constructor(path: string, readOnly: boolean, copy?: { path: string; discard(): void }) {
    this.path = path;
    this.discardCopy = copy?.discard;
    this.readOnly = readOnly;
    this.connection = this.guarded(() => new DatabaseSync(copy?.path ?? path, { readOnly }));
    this.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF`);
    this.connection.function('journal', { varargs: true }, (table, event, ...values) => {
      this.journal.see(String(table), String(event), values as Cells[string][]);
      return null;
    });
  }

  exec(sql: string): void {
    this.guarded(() => this.connection.exec(sql));
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.guarded(() => this.prepared(sql).all(...bound(values)) as Row[]);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** The first column of the first row. */
  value<Type>(sql: string, ...values: Value[]): Type | undefined {
    return Object.values(this.get<object>(sql, ...values) ?? {})[0] ?? undefined;
  }

  count(sql: string, ...values: Value[]): number {
    return this.value<number>(sql, ...values) ?? 0;
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: Value[]): number {
    return this.guarded(() => Number(this.prepared(sql).run(...bound(values)).changes));
  }

  /** Returns the new row's id. */
  insert(sql: string, ...values: Value[]): number {
    return this.guarded(() => Number(this.prepared(sql).run(...bound(values)).lastInsertRowid));
  }

  /** Reads from one state of the file, whatever other processes commit meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.inside ? work() : this.transaction('read', work);
  }

  /**
   * Makes all of a change or none. When it returns, the change survives a power cut; with `durable` off it is sure
   * only to survive the process, which is enough for what can be worked out again. Inside another, it joins that.
   */
  write<Result>(work: () => Result, { durable = true } = {}): Result {
    if (this.writing) return work();
    this.startLogging();
    this.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
    this.journal.begin();
    const result = this.transaction('write', () => {
      this.run(`UPDATE counters SET value = value + 1 WHERE key = 'revision'`);
      const made = work();
      this.journal.end();
      return made;
    });
    this.checkpoint ??= setTimeout(() => this.foldLog(), checkpointDelayMs).unref();
    this.onCommit();
    return result;
  }

  /**
   * A durable `write` that waits for the disk without holding up this process. It syncs the log, which is all that
   * SQLite would do; unlike the file itself, the log carries no lock that closing it could drop.
   */
  async writeAside<Result>(work: () => Result): Promise<Result> {
    const result = this.write(work, { durable: false });
    // On a disk that cannot keep a log, the commit has synced the file itself.
    if (!existsSync(`${this.path}-wal`)) return result;
    const log = await open(`${this.path}-wal`, 'r+');
    await log.datasync().finally(() => log.close());
    return result;
  }

  /** Makes a change only to see what comes of it, and takes it back before anyone else can. */
  rehearse<Result>(work: () => Result): Result {
    this.startLogging();
    this.journal.begin();
    return this.transaction('write', work, 'ROLLBACK');
  }

  get writing(): boolean {
    return this.inside === 'write';
  }

  /** A bare transaction, for making and migrating the file. All else uses `read` and `write`. */
  transaction<Result>(kind: 'read' | 'write', work: () => Result, end: 'COMMIT' | 'ROLLBACK' = 'COMMIT'): Result {
    this.exec(kind === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
    this.inside = kind;
    try {
      const result = work();
      this.exec(end);
      return result;
    } catch (error) {
      // SQLite may have rolled back by itself, as it does on a full disk.
      this.attempt('ROLLBACK');
      throw error;
    } finally {
      this.inside = null;
    }
  }

  /** Goes up with every change, by any process. */
  revision(): number {
    return this.count(`SELECT value FROM counters WHERE key = 'revision'`);
  }

  /** Tells watchers, in every process, what the change under way is about. */
  touch(...topics: Topic[]): void {
    for (const topic of topics) this.run('REPLACE INTO counters VALUES (?, ?)', `topic ${topic}`, this.revision());
  }

  topicsSince(revision: number): Topic[] {
    const sql = `SELECT substr(key, 7) AS topic FROM counters WHERE key LIKE 'topic %' AND value > ?`;
    return this.all<{ topic: Topic }>(sql, revision).map((row) => row.topic);
  }

  /** With `settle` off it changes nothing, for a file that turned out not to be ours to change. */
  close({ settle = true } = {}): void {
    clearTimeout(this.checkpoint);
    if (settle && !this.readOnly) {
      this.foldLog();
      // This fails while another process has the file open, and is then left to that one.
      this.attempt('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
    }
    this.connection.close();
    this.discardCopy?.();
  }

  private startLogging(): void {
    const deadline = Date.now() + busyTimeoutMs;
    while (!this.logging && !this.readOnly) {
      try {
        this.exec('PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216');
        this.logging = true;
      } catch (error) {
        // When two processes switch at once, SQLite turns one away without waiting.
        if (resultCode((error as Error).cause ?? error) !== sqliteBusy || Date.now() > deadline) throw error;
      }
    }
  }

  private foldLog(): void {
    this.checkpoint = undefined;
    this.attempt('PRAGMA wal_checkpoint(PASSIVE)');
  }

  private attempt(sql: string): void {
    try {
      this.connection.exec(sql);
    } catch {
      // Nothing that was committed depends on it.
    }
  }

  private prepared(sql: string): StatementSync {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }

  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explained(error, this.path);
    }
  }
}

const readOnly = 'is read-only, so nothing was changed. Copy it to a place where you may write, and use the copy.';
const damaged = 'is damaged. Restore a backup of it: "tiltyard contest restore" or the window lists them.';

/** By SQLite's primary result code. */
const causes: Record<number, string> = {
  3: readOnly,
  5: 'is kept locked by another program, so nothing was changed. Close that program and try again.',
  8: readOnly,
  10: 'could not be read or written, so nothing was changed. Check that its disk is connected and not full.',
  11: damaged,
  13: 'cannot grow: the disk is full, so nothing was changed. Free some space and try again.',
  14: 'cannot be opened. Check that you may read it and write to its folder, and that the disk is not full.',
  26: damaged,
};

export function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** Turns SQLite's complaints about the file or its disk into a message for the user. Any other is our own fault. */
export function explained(error: unknown, path: string): unknown {
  const cause = causes[resultCode(error)];
  return cause ? new UserError(`The contest ${path} ${cause}`, { cause: error }) : error;
}
