import { closeSync, openSync, readSync } from 'node:fs';

/** The largest segment that a 64-bit ELF executable asks for as it is loaded, or 0 for any other file. */
export function staticBytes(path: string): number {
  const start = Buffer.alloc(4096);
  const fd = openSync(path, 'r');
  try {
    readSync(fd, start);
  } finally {
    closeSync(fd);
  }
  if (start.toString('latin1', 0, 6) !== '\x7fELF\x02\x01') return 0;
  const [tableAt, entryBytes, sizeAt] = [Number(start.readBigUInt64LE(32)), 56, 40];
  const entries = Array.from({ length: start.readUInt16LE(56) }, (_, index) => tableAt + index * entryBytes);
  const readable = entries.filter((at) => at + entryBytes <= start.length);
  return Math.max(0, ...readable.map((at) => Number(start.readBigUInt64LE(at + sizeAt))));
}
