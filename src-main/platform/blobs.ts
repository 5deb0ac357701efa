import { createHash } from 'node:crypto';

export function hashOf(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Programs, tests and packages are named by their content, so a job is plain data that any worker can take. */
export interface BlobSource {
  /** Throws if there is no such blob. */
  get(hash: string): Uint8Array;
}

export interface BlobStore extends BlobSource {
  /** Returns the blob's hash. */
  put(data: Uint8Array): string;
}

export class MemoryBlobs implements BlobStore {
  private readonly blobs = new Map<string, Uint8Array>();

  get(hash: string): Uint8Array {
    const data = this.blobs.get(hash);
    if (!data) throw new Error(`no content with the hash ${hash}`);
    return data;
  }

  put(data: Uint8Array): string {
    const hash = hashOf(data);
    this.blobs.set(hash, data);
    return hash;
  }

  delete(hash: string): void {
    this.blobs.delete(hash);
  }
}
