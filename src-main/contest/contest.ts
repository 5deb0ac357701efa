import { setTimeout as sleep } from 'node:timers/promises';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import { type Database, openDatabase, readIdentity, StoredBlobs } from '../store/index.ts';
import { AutomaticBackups } from './backups.ts';
import { carryTrust } from './judging/trust.ts';
import { Ledger } from './ledger.ts';

const pollMs = 150;
let tellHost: (notice: string) => void = () => {};

/** For a door with no screen on which a notice could stand: hears what happens to the file of any open contest. */
export function onFileNotice(listener: (notice: string) => void): void {
  tellHost = listener;
}

/**
 * An open contest. The file is the only truth: other processes may change it at any time, so a change reads what it
 * depends on from the store, inside its `database.write`, and everything else reads through `read`.
 */
export class Contest {
  readonly database: Database;
  readonly blobs: StoredBlobs;
  /** The paths that its file has had while it was open, the present one last. */
  readonly names: string[];
  /** The same in every copy of the file. */
  readonly id: string;
  private readonly backups: AutomaticBackups | undefined;
  private readonly listeners = new Set<(topics: Topic[]) => void>();
  private readonly poll: NodeJS.Timeout;
  private announced: number;
  private cache: { ledger: Ledger; revision: number } | undefined;

  constructor(file: string, { backups = true } = {}) {
    this.database = openDatabase(file);
    this.names = [this.file];
    this.id = readIdentity(this.database).id;
    this.blobs = new StoredBlobs(this.database);
    this.backups = backups && !this.database.readOnly ? new AutomaticBackups(this.database) : undefined;
    this.announced = this.database.revision();
    this.poll = setInterval(() => this.announceChanges(), pollMs).unref();
    this.database.onCommit = () => setImmediate(() => this.announceChanges());
    this.database.onNotice = (notice) => this.fileChanged(notice);
    if (this.database.notice !== null) tellHost(this.database.notice);
  }

  /** Where its file is now. */
  get file(): string {
    return this.database.path;
  }

  /** Reads one consistent, present state of the contest. */
  read<Result>(work: (ledger: Ledger) => Result): Result {
    const { database } = this;
    if (database.writing) throw new Error('the ledger must not take in a change that may yet be rolled back');
    return database.read(() => {
      const revision = database.revision();
      if (!this.cache) this.cache = { ledger: new Ledger(database), revision };
      if (this.cache.revision !== revision) {
        if (database.topicsSince(this.cache.revision).includes('setup')) this.cache.ledger = new Ledger(database);
        else this.cache.ledger.catchUp(this.cache.revision);
        this.cache.revision = revision;
      }
      return work(this.cache.ledger);
    });
  }

  /** Calls the listener soon after changes by any process. Returns how to stop that. */
  subscribe(listener: (topics: Topic[]) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** For news that is not in the file. */
  announce(topics: Topic[]): void {
    for (const listener of [...this.listeners]) listener(topics);
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    this.listeners.clear();
    await this.backups?.stop();
    this.database.close();
  }

  private fileChanged(notice: string): void {
    this.cache = undefined;
    tellHost(notice);
    setImmediate(() => this.announce(['setup']));
    const before = this.names[this.names.length - 1];
    if (before === this.file) return;
    this.names.push(this.file);
    carryTrust(before, this.file, this.id);
  }

  private announceChanges(): void {
    // Even when no one listens, since another process may be waiting for this one to let go of a name.
    this.database.locate();
    if (this.listeners.size === 0) return;
    let topics: Topic[];
    try {
      const revision = this.database.revision();
      if (revision === this.announced) return;
      topics = this.database.topicsSince(this.announced);
      this.announced = revision;
    } catch {
      // The disk may be back by the next poll. Meanwhile, whoever reads or writes gets the message.
      return;
    }
    if (topics.length > 0) this.announce(topics);
  }
}

/** Opens a contest for as long as the work takes. */
export async function withContest<Result>(file: string, work: (contest: Contest) => Result): Promise<Awaited<Result>> {
  const contest = new Contest(file);
  try {
    return await work(contest);
  } finally {
    await contest.close();
  }
}

const gapMs = 150;

/** No topics at once, and then those that have changed, gathered so that a busy contest does not flood its watchers. */
export async function* changesOf(contest: Contest, signal: AbortSignal): AsyncGenerator<Topic[]> {
  const pending = new Set<Topic>();
  let wake = (): void => {};
  const onAbort = (): void => wake();
  const unsubscribe = contest.subscribe((topics) => {
    for (const topic of topics) pending.add(topic);
    wake();
  });
  signal.addEventListener('abort', onAbort);
  try {
    while (!signal.aborted) {
      const topics = [...pending];
      pending.clear();
      yield topics;
      await sleep(gapMs);
      if (pending.size === 0 && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    unsubscribe();
    signal.removeEventListener('abort', onAbort);
  }
}
