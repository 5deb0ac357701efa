import { open } from 'node:fs/promises';
import type { SQLInputValue, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { busyTimeoutMs, Connection } from './connection.ts';
import { Follower } from './follow.ts';
import { type Cells, Journal } from './journal.ts';
import { keepStampSql, newStampSql, stampNoise } from './log.ts';

export type Value = SQLInputValue | boolean | undefined;

const checkpointDelayMs = 1000;
const [sqliteBusy, sqliteFull] = [5, 13];

const bound = (values: Value[]): SQLInputValue[] =>
  values.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));

/** Thrown under the write lock, to give it back and look for the file. */
class Displaced extends Error {}

/**
 * A contest's file. While it is being written to, it has a write-ahead log beside it, so that readers in other
 * processes never wait. The log is folded into the file before a change is acknowledged, or within a second of one
 * that is not, and the last process to close removes it: at rest, a contest is one plain file.
 */
export class Database {
  readonly readOnly: boolean;
  /** Called after each change that this connection commits. */
  onCommit: () => void = () => {};
  /** Called with what the host should know about the file, when something has happened to it. */
  onNotice: (notice: string) => void = () => {};
  /** The last of those. */
  notice: string | null;
  readonly journal = new Journal(this);
  private readonly openedAs: string;
  private readonly first: Connection;
  private readonly discardCopy: (() => void) | undefined;
  private follower: Follower | undefined;
  private inside: 'read' | 'write' | null = null;
  private checkpoint: NodeJS.Timeout | undefined;
  private nextFoldAt = 0;
  private foldFails = false;
  private closed = false;

  /** With a `copy`, that is used in place of the file. No other process has it, and it is discarded on closing. */
  constructor(path: string, readOnly: boolean, copy?: { path: string; discard?(): void }) {
    this.openedAs = path;
    this.discardCopy = copy?.discard;
    this.readOnly = readOnly;
    this.first = this.guarded(() => new Connection(copy?.path ?? path, { readOnly, shared: !copy }));
    this.notice = this.first.notice ?? null;
  }

  /** From now on it keeps to its file, whatever that is called. */
  follow(): void {
    const isBusy = (): boolean => this.inside !== null;
    this.follower = this.guarded(() => new Follower(this.first, (notice) => this.tell(notice), isBusy));
  }

  /** Where the file is now. */
  get path(): string {
    return this.follower?.path ?? this.openedAs;
  }

  /** Looks whether the file is still in its place, and goes after it if not. Returns why it cannot, or null. */
  locate(): string | null {
    if (!this.closed) this.follower?.check();
    return this.follower?.trouble ?? null;
  }

  /** Tells the host something about the file. */
  tell(notice: string): void {
    this.onNotice((this.notice = notice));
  }

  exec(sql: string): void {
    this.guarded(() => this.connection.sqlite.exec(sql));
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    if (!this.inside && !this.follower?.connection?.hasLog) this.locate();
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
    if (this.inside) return work();
    this.locate();
    return this.transaction('read', work);
  }

  /**
   * Makes all of a change or none. When it returns, the change is in the file and survives a power cut; with `durable`
   * off it is sure only to survive the process, which is enough for what can be worked out again. Inside another, it
   * joins that.
   */
  write<Result>(work: () => Result, { durable = true } = {}): Result {
    if (this.writing) return work();
    const result = this.commit(work, durable);
    this.foldLater();
    this.onCommit();
    if (durable) {
      this.foldLog();
      this.expectPlace();
    }
    return result;
  }

  /**
   * A durable `write` that waits for the disk without holding up this process. It syncs the log, which is all that
   * SQLite would do; unlike the file itself, the log carries no lock that closing it could drop.
   */
  async writeAside<Result>(work: () => Result): Promise<Result> {
    const result = this.write(work, { durable: false });
    try {
      await using log = await open(`${this.path}-wal`, 'r+');
      await log.datasync();
    } catch (error) {
      // The disk cannot keep a log, and the commit has synced the file itself; or folding is about to.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
    // Folding does hold up the process, so on a slow disk many changes share one.
    await sleep(Math.max(0, this.nextFoldAt - performance.now()));
    for (let tries = 0; !this.foldLog() && tries < 10; tries++) await sleep(25);
    this.expectPlace();
    return result;
  }

  /** Makes a change only to see what comes of it, and takes it back before anyone else can. */
  rehearse<Result>(work: () => Result): Result {
    this.prepareToWrite();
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
      if (kind === 'write') {
        this.run(keepStampSql);
        this.run(newStampSql, stampNoise());
      }
      this.exec(end);
      return result;
    } catch (error) {
      // SQLite may have rolled back by itself, as it does on a full disk.
      this.connection.attempt('ROLLBACK');
      throw error;
    } finally {
      this.inside = null;
    }
  }

  /** Goes up with every change, by any process. */
  revision(): number {
    const revision = this.count(`SELECT value FROM counters WHERE key = 'revision'`);
    if (this.follower && !this.writing) this.follower.reached = Math.max(this.follower.reached, revision);
    return revision;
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
    if (settle && !this.readOnly && this.locate() === null) {
      this.foldLog();
      // This fails while another process has the file open, and is then left to that one.
      this.connection.attempt('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
    }
    clearTimeout(this.checkpoint);
    this.closed = true;
    this.follower?.stop();
    (this.follower ? this.follower.connection : this.first)?.close();
    this.discardCopy?.();
  }

  private get connection(): Connection {
    return this.follower ? (this.follower.connection ?? this.refuse()) : this.first;
  }

  private refuse(): never {
    throw new UserError(this.follower?.trouble ?? `The contest ${this.path} is being moved.`, { cause: 'its file' });
  }

  private expectPlace(): void {
    if (this.locate() !== null) this.refuse();
  }

  private commit<Result>(work: () => Result, durable: boolean): Result {
    for (;;) {
      this.prepareToWrite();
      this.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
      try {
        return this.transaction('write', () => {
          // It may have waited for the lock while another process went after the file.
          if (this.follower?.isSound() === false) throw new Displaced();
          const { connection } = this;
          const bytes = this.guarded(() => connection.bytes());
          this.run(`UPDATE counters SET value = value + 1 WHERE key = 'revision'`);
          const result = work();
          this.journal.end();
          if (connection.hasLog) this.guarded(() => connection.reserve(bytes));
          return result;
        });
      } catch (error) {
        if (error instanceof Displaced) continue;
        if (resultCode((error as Error).cause ?? error) === sqliteFull && this.follower?.isSound()) {
          this.connection.shrinkLog();
        }
        throw error;
      }
    }
  }

  private prepareToWrite(): void {
    this.expectPlace();
    if (!this.connection.logging) {
      this.startLogging();
      this.connection.sqlite.function('journal', { varargs: true }, (table, event, ...values) => {
        this.journal.see(String(table), String(event), values as Cells[string][]);
        return null;
      });
      this.journal.reconnect();
    }
    this.journal.begin();
  }

  private startLogging(): void {
    const deadline = Date.now() + busyTimeoutMs;
    while (!this.connection.logging && !this.readOnly) {
      try {
        this.exec('PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216');
        this.connection.logging = true;
      } catch (error) {
        // When two processes switch at once, SQLite turns one away without waiting.
        if (resultCode((error as Error).cause ?? error) !== sqliteBusy || Date.now() > deadline) throw error;
      }
    }
  }

  private foldLater(): void {
    this.checkpoint ??= setTimeout(() => {
      this.checkpoint = undefined;
      if (!this.foldLog() || this.foldFails) this.foldLater();
    }, checkpointDelayMs).unref();
  }

  /** Returns false if it is worth trying again in a moment. What was committed is safe in the log meanwhile. */
  private foldLog(): boolean {
    if (this.closed || this.locate() !== null) return true;
    const [start, failed] = [performance.now(), this.foldFails];
    try {
      const done = this.connection.fold();
      if (done) this.foldFails = false;
      if (done && failed) this.tell(`The contest ${this.path} is whole again, and can be copied alone.`);
      return done;
    } catch (error) {
      if (resultCode(error) === sqliteBusy) return false;
      this.foldFails = true;
      if (!failed) this.tell(unfolded(this.path));
      return true;
    } finally {
      const now = performance.now();
      this.nextFoldAt = Math.max(this.nextFoldAt, now + Math.min(checkpointDelayMs, 3 * (now - start)));
    }
  }

  private prepared(sql: string): StatementSync {
    return this.connection.prepared(sql);
  }

  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explained(error, this.path);
    }
  }
}

const unfolded = (path: string): string =>
  `The latest changes to ${path} are only in ${path}-wal, since its disk is full or cannot be written to. ` +
  'Copy neither file without the other until you have freed some space and opened the contest again.';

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
