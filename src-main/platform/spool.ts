import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { withUserPath } from './files.ts';
import { homeFolder } from './paths.ts';

export interface Stretch {
  start: number;
  length: number;
}

export const partBytes = 1024 * 1024;
const lengthOf = (stretches: readonly Stretch[]): number => stretches.reduce((sum, { length }) => sum + length, 0);
let closer: FinalizationRegistry<number> | undefined;

/** A temporary file with no name, so that not even a kill leaves it behind. It is made when first written to. */
export class Spool {
  private fd = -1;
  private size = 0;

  append(data: Uint8Array): Stretch {
    // The system's own folder for temporary files is often in memory.
    const folder = homeFolder('cache');
    withUserPath(folder, 'write', () => {
      if (this.fd < 0) {
        const path = join(folder, `spool-${randomUUID()}`);
        this.fd = openSync(path, 'wx+', 0o600);
        (closer ??= new FinalizationRegistry(closeSync)).register(this, this.fd);
        rmSync(path);
      }
      for (let done = 0; done < data.length;)
        done += writeSync(this.fd, data, done, data.length - done, this.size + done);
    });
    this.size += data.length;
    return { start: this.size - data.length, length: data.length };
  }

  read(stretches: readonly Stretch[]): Uint8Array {
    const [whole = Buffer.alloc(0)] = this.parts(stretches, Infinity);
    return whole;
  }

  /** All parts but the last are of this size, and all share one buffer. */
  *parts(stretches: readonly Stretch[], size = partBytes): Generator<Uint8Array> {
    const part = Buffer.allocUnsafe(Math.min(size, lengthOf(stretches)));
    let filled = 0;
    for (const { start, length } of stretches) {
      for (let done = 0; done < length;) {
        const count = readSync(this.fd, part, filled, Math.min(part.length - filled, length - done), start + done);
        if (count === 0) throw new Error('a temporary file was cut short');
        done += count;
        if ((filled += count) < part.length) continue;
        yield part;
        filled = 0;
      }
    }
    if (filled > 0) yield part.subarray(0, filled);
  }
}
