import * as fs from 'node:fs';
import { basename } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { fileId, type HeldFile, holdFile, removeIfPossible, withUserPath } from '../platform/index.ts';
import { awaitAgreement, markHeld } from './holders.ts';
import { asideName, matchLog, revisionIn } from './log.ts';

export const busyTimeoutMs = 15_000;
/** SQLite's result code for each way in which a file may be unable to grow. */
const noRoom: Record<string, number> = { ENOSPC: 13, EDQUOT: 13, EFBIG: 10 };
const logSuffixes = ['-wal', '-shm'];

/** SQLite's hold on one file under one name. */
export class Connection {
  readonly path: string;
  readonly sqlite: DatabaseSync;
  readonly file: HeldFile;
  /** What the host should know about how the file was found. */
  readonly notice: string | undefined;
  /** It has asked for a write-ahead log. */
  logging = false;
  private readonly statements = new Map<string, StatementSync>();
  private readonly mark: string | undefined;
  /** Which files its log is in, once it has one. */
  private logIds: (string | undefined)[] | undefined;
  private countersPage: number | undefined;
  private pageSize: number | undefined;
  private folded = 0;
  private contest: string | undefined;

  /** A file that is not `shared` is this process's own, such as a draft. */
  constructor(path: string, { readOnly = false, shared = true, patienceMs = busyTimeoutMs } = {}) {
    this.path = path;
    this.file = withUserPath(path, 'read', () => holdFile(path, { appends: !readOnly }));
    try {
      const isFirst = shared && !awaitAgreement(path, this.file.id, patienceMs);
      if (isFirst) this.notice = withUserPath(`${path}-wal`, 'write', () => matchLog(path, this.file, readOnly));
      this.sqlite = new DatabaseSync(path, { readOnly });
    } catch (error) {
      this.file[Symbol.dispose]();
      throw error;
    }
    if (shared && !readOnly) this.mark = markHeld(path, this.file.id);
    this.sqlite.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF`);
  }

  prepared(sql: string): StatementSync {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.sqlite.prepare(sql)));
    return statement;
  }

  value<Type = number>(sql: string): Type {
    return Object.values(this.prepared(sql).get() ?? {})[0] as Type;
  }

  attempt(sql: string): void {
    try {
      this.sqlite.exec(sql);
    } catch {
      // Nothing that was committed depends on it.
    }
  }

  /** Which contest it holds, and how far that has come. */
  state(): { contest: string; revision: number; stamp: number | undefined } {
    const identity = this.value<string>(`SELECT json ->> 'id' FROM settings WHERE key = 'identity'`);
    this.contest ??= identity;
    return {
      contest: identity,
      revision: this.value(`SELECT value FROM counters WHERE key = 'revision'`),
      stamp: this.value(`SELECT value FROM counters WHERE key = '#stamp now'`),
    };
  }

  /** With a log, SQLite holds on to all its files, and never looks for one by its name again. */
  get hasLog(): boolean {
    return this.logIds !== undefined || this.value<string>('PRAGMA journal_mode') === 'wal';
  }

  /** The revision that was last seen in the file itself. */
  get foldedRevision(): number {
    return this.folded;
  }

  /** Whether its name, and those of its log, still lead to the files that it has open. */
  isInPlace(): boolean {
    if (fileId(this.path) !== this.file.id) return false;
    if (!this.hasLog) return true;
    const ids = logSuffixes.map((suffix) => fileId(this.path + suffix));
    if (!ids.includes(undefined)) this.logIds ??= ids;
    return this.logIds?.every((id, index) => id === ids[index]) ?? true;
  }

  /** A contest's file never goes back, gets ahead of its log or becomes another's, unless it is written over. */
  isOverwritten(): boolean {
    const page = (this.countersPage ??= this.value<number>(
      `SELECT rootpage FROM sqlite_schema WHERE name = 'counters'`,
    ));
    const revision = (): number => revisionIn(this.file, page, this.pageBytes);
    // Twice, since another process may just be writing that page.
    const [first, last] = [revision(), this.folded];
    if (first < last) return revision() < last;
    if (first === last || fileId(this.path) !== this.file.id) return false;
    const now = Math.min(first, revision());
    const { contest, revision: logged } = this.state();
    if (now > logged || contest !== this.contest) return true;
    this.folded = now;
    return false;
  }

  /** Where its file is now, unless it has no name left on its disk. */
  findFile(): string | undefined {
    const folder = this.path.slice(0, -basename(this.path).length);
    const candidates = (): string[] =>
      process.platform === 'linux'
        ? [fs.readlinkSync(`/proc/self/fd/${this.file.descriptor}`)]
        : fs.readdirSync(folder).map((name) => folder + name);
    try {
      return [this.path, ...candidates()].find((path) => fileId(path) === this.file.id);
    } catch {
      return undefined;
    }
  }

  /** Whether the log that lies under its name is not its own. */
  hasStrangeLog(): boolean {
    return ![undefined, this.logIds?.[0]].includes(fileId(`${this.path}-wal`));
  }

  /** How long the file is once its log is folded in, with the transaction under way. */
  bytes(): number {
    return this.value('PRAGMA page_count') * this.pageBytes;
  }

  private get pageBytes(): number {
    return (this.pageSize ??= this.value<number>('PRAGMA page_size'));
  }

  /**
   * Takes the room on the disk that a change will need in the file, before it is committed to the log. Folding it in
   * could otherwise stop halfway. Appending can harm nothing that another process is folding in meanwhile.
   */
  reserve(committedBytes: number): void {
    const { descriptor } = this.file;
    const { size } = fs.fstatSync(descriptor);
    let missing = this.bytes() - size;
    if (missing <= 0) return;
    const zeros = Buffer.alloc(Math.min(missing, 1 << 20));
    try {
      while (missing > 0) missing -= fs.writeSync(descriptor, zeros, 0, Math.min(missing, zeros.length));
    } catch (error) {
      const errcode = noRoom[(error as NodeJS.ErrnoException).code ?? ''];
      if (!errcode) return;
      if (size >= committedBytes && process.platform !== 'win32') fs.ftruncateSync(descriptor, size);
      throw Object.assign(error as Error, { errcode });
    }
  }

  /** Copies the log into the file. Returns false if readers kept it from copying all; with `empty` it waits for them. */
  fold({ empty = false } = {}): boolean {
    const sql = `PRAGMA wal_checkpoint(${empty ? 'TRUNCATE' : 'PASSIVE'})`;
    const { busy, log, checkpointed } = this.prepared(sql).get() ?? {};
    return busy === 0 && log === checkpointed;
  }

  /** A log keeps its size once it is folded in, and so may hold the very room that the file needs. It waits for no one. */
  shrinkLog(): void {
    this.attempt('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    this.attempt(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
  }

  /** Sets its log aside, and empties it, since closing would fold it into whatever the file holds now. */
  disownLog(): void {
    const log = `${this.path}-wal`;
    if (this.logIds === undefined || fileId(log) !== this.logIds[0]) return;
    try {
      fs.copyFileSync(log, asideName(this.path));
    } finally {
      fs.truncateSync(log);
    }
  }

  /** Leaves its name to others. It can still be read. */
  vacate(): void {
    logSuffixes.forEach((suffix, index) => {
      if (this.logIds && fileId(this.path + suffix) === this.logIds[index]) removeIfPossible(this.path + suffix);
    });
    if (this.mark) removeIfPossible(this.mark);
  }

  close(): void {
    this.sqlite.close();
    this.file[Symbol.dispose]();
    if (this.mark) removeIfPossible(this.mark);
  }
}
