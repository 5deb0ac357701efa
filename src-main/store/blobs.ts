import { createHash } from 'node:crypto';
import { type BlobSource, type BlobStore, hashOf, MemoryBlobs, partsOf } from '../platform/index.ts';
import type { Database } from './database.ts';

/** SQLite takes and gives a value only whole, so a large test is kept in parts. This row lists their hashes. */
const listOf = (hash: string): string => `${hash}.parts`;
const lost = (hash: string): Error => new Error(`the contest's content with the hash ${hash} is lost`);

/** The contest's programs, tests and packages. */
export class StoredBlobs implements BlobStore {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  get(hash: string): Uint8Array {
    const parts = [...this.parts(hash)];
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
  }

  *parts(hash: string): Generator<Uint8Array> {
    const list = this.row(listOf(hash));
    const digest = createHash('sha256');
    for (const name of list ? Buffer.from(list).toString().split(' ') : [hash]) {
      const part = this.row(name);
      if (!part) throw lost(hash);
      digest.update(part);
      yield part;
    }
    // Builds and tests are cached by hash, so someone else's file must not pass one content off as another.
    if (digest.digest('hex') !== hash) throw lost(hash);
  }

  /** Takes a blob over without holding it whole. */
  copy(hash: string, from: BlobSource): void {
    const names = Array.from(partsOf(from, hash), (part) => this.put(part));
    if (names.length === 0) this.put(new Uint8Array());
    if (names.length < 2) return;
    const list = Buffer.from(names.join(' '));
    this.database.write(() => this.database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', listOf(hash), list));
  }

  private row(name: string): Uint8Array | undefined {
    return this.database.value<Uint8Array>('SELECT data FROM blobs WHERE hash = ?', name);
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

/** Holds new content aside until it is known to be wanted, so that a refusal leaves nothing in the file. */
export class StagedBlobs extends MemoryBlobs {
  private readonly beneath: BlobSource | undefined;

  constructor(beneath?: BlobSource) {
    super();
    this.beneath = beneath;
  }

  override get(hash: string): Uint8Array {
    return this.beneath && !this.blobs.has(hash) ? this.beneath.get(hash) : super.get(hash);
  }

  override parts(hash: string): Iterable<Uint8Array> {
    return this.beneath && !this.blobs.has(hash) ? partsOf(this.beneath, hash) : super.parts(hash);
  }

  copyTo(target: StoredBlobs): void {
    for (const hash of this.blobs.keys()) target.copy(hash, this);
  }
}
