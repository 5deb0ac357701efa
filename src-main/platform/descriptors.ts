import * as fs from 'node:fs';

const idFrom = ({ dev, ino }: fs.BigIntStats): string => `${dev}-${ino}`;

/** What tells a file from any other, whatever it is called. Undefined if there is none at this path. */
export function fileId(path: string): string | undefined {
  try {
    const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && idFrom(stats);
  } catch {
    return undefined;
  }
}

const held = new Map<string, { descriptor: number; users: number }>();

export const isHeld = (path: string): boolean => held.has(fileId(path) ?? '');

export interface HeldFile extends Disposable {
  id: string;
  descriptor: number;
  read(position: number, length: number): Buffer;
}

/**
 * Opens a file that SQLite may have open too. Closing any descriptor of a file drops all of the process's locks on it,
 * so all who hold a file share one, which is closed after the last.
 */
export function holdFile(path: string, { appends = false } = {}): HeldFile {
  const { O_RDONLY, O_RDWR, O_APPEND } = fs.constants;
  let id = fileId(path) ?? '';
  let entry = held.get(id);
  if (!entry) {
    const descriptor = fs.openSync(path, appends ? O_RDWR | O_APPEND : O_RDONLY);
    id = idFrom(fs.fstatSync(descriptor, { bigint: true }));
    held.set(id, (entry = { descriptor, users: 0 }));
  }
  const shared = entry;
  const { descriptor } = shared;
  shared.users++;
  return {
    id,
    descriptor,
    read(position, length) {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
    },
    [Symbol.dispose]() {
      if (--shared.users > 0) return;
      held.delete(id);
      fs.closeSync(descriptor);
    },
  };
}
