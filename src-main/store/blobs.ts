import { type BlobSource, type BlobStore, hashOf } from '../platform/index.ts';
import type { Database } from './database.ts';

/** The contest's programs, tests and packages. */
export class StoredBlobs implements BlobStore {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  get(hash: string): Uint8Array {
    const data = this.database.value<Uint8Array>('SELECT data FROM blobs WHERE hash = ?', hash);
    // Builds and tests are cached by hash, so someone else's file must not pass one content off as another.
    if (!data || hashOf(data) !== hash) throw new Error(`the contest's content with the hash ${hash} is lost`);
    return data;
  }

  put(data: Uint8Array): string {
    const hash = hashOf(data);
    const { database } = this;
    if (database.count('SELECT count(*) FROM blobs WHERE hash = ?', hash) === 0) {
      database.write(() => database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', hash, data));
    }
    return hash;
  }
}

/** Holds new content in memory until it is known to be wanted, so that a refusal leaves nothing in the file. */
export class StagedBlobs implements BlobStore {
  private readonly staged = new Map<string, Uint8Array>();
  private readonly beneath: BlobSource | undefined;

  constructor(beneath?: BlobSource) {
    this.beneath = beneath;
  }

  get(hash: string): Uint8Array {
    const data = this.staged.get(hash) ?? this.beneath?.get(hash);
    if (!data) throw new Error(`no content with the hash ${hash}`);
    return data;
  }

  put(data: Uint8Array): string {
    const hash = hashOf(data);
    this.staged.set(hash, data);
    return hash;
  }

  copyTo(target: BlobStore): void {
    for (const data of this.staged.values()) target.put(data);
  }
}
