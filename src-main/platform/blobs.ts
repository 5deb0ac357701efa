import { createHash } from 'node:crypto';
import { Spool, type Stretch } from './spool.ts';

export function hashOf(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Programs, tests and packages are named by their content, so a job is plain data that any worker can take. */
export interface BlobSource {
  /** Throws if there is no such blob. */
  get(hash: string): Uint8Array;
  /** The same, a little at a time. Each part is good only until the next is asked for. */
  parts?(hash: string): Iterable<Uint8Array>;
}

export interface BlobStore extends BlobSource {
  /** Returns the blob's hash. */
  put(data: Uint8Array): string;
  /** The same, for content that may be too large to hold. */
  putParts?(parts: AsyncIterable<Uint8Array>): Promise<string>;
}

export const partsOf = (blobs: BlobSource, hash: string): Iterable<Uint8Array> =>
  blobs.parts?.(hash) ?? [blobs.get(hash)];

/** A store's blobs beyond this many bytes go to the disk. */
const heldBytes = 16 * 1024 * 1024;

/** Blobs that last as long as this object. A large package's tests wait in a temporary file. */
export class MemoryBlobs implements BlobStore {
  protected readonly blobs = new Map<string, Uint8Array | Stretch[]>();
  private readonly spool = new Spool();
  private held = 0;

  get(hash: string): Uint8Array {
    const kept = this.find(hash);
    return Array.isArray(kept) ? this.spool.read(kept) : kept;
  }

  parts(hash: string): Iterable<Uint8Array> {
    const kept = this.find(hash);
    return Array.isArray(kept) ? this.spool.parts(kept) : [kept];
  }

  put(data: Uint8Array): string {
    const hash = hashOf(data);
    if (this.blobs.has(hash)) return hash;
    const fits = this.held + data.length <= heldBytes || data.length < 512;
    if (fits) this.held += data.length;
    this.blobs.set(hash, fits ? data : [this.spool.append(data)]);
    return hash;
  }

  async putParts(parts: AsyncIterable<Uint8Array>): Promise<string> {
    const digest = createHash('sha256');
    const stretches: Stretch[] = [];
    for await (const part of parts) {
      digest.update(part);
      stretches.push(this.spool.append(part));
    }
    const hash = digest.digest('hex');
    if (!this.blobs.has(hash)) this.blobs.set(hash, stretches);
    return hash;
  }

  has(hash: string): boolean {
    return this.blobs.has(hash);
  }

  delete(hash: string): void {
    const kept = this.blobs.get(hash);
    if (kept instanceof Uint8Array) this.held -= kept.length;
    this.blobs.delete(hash);
  }

  private find(hash: string): Uint8Array | Stretch[] {
    const kept = this.blobs.get(hash);
    if (!kept) throw new Error(`no content with the hash ${hash}`);
    return kept;
  }
}
