// Blocking calls on the descriptors themselves: a dialogue has nothing else to do while it waits, and streams would
// add a turn of the event loop to every question.
import { readSync, writeSync } from 'node:fs';

const chunk = Buffer.allocUnsafe(65536);
const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
let unread = '';

/** Makes a read or a write, waiting if the descriptor is non-blocking and leaving if the judge has hung up. */
function transfer(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF' || code === 'EPIPE' || code === 'ECONNRESET') process.exit(0);
      if (code !== 'EAGAIN' && code !== 'EINTR') throw error;
      Atomics.wait(neverSignalled, 0, 0, 0.05);
    }
  }
}

/** The next line, with all its spaces and without its line end. The program exits when there are no more. */
export function readLine(): string {
  let end = unread.indexOf('\n');
  while (end < 0) {
    const length = transfer(() => readSync(0, chunk, 0, chunk.length, null));
    if (length === 0 && unread === '') process.exit(0);
    unread += length === 0 ? '\n' : chunk.toString('latin1', 0, length);
    end = unread.indexOf('\n');
  }
  const line = unread.slice(0, unread[end - 1] === '\r' ? end - 1 : end);
  unread = unread.slice(end + 1);
  return line;
}

/** Sends a line at once: there is nothing to flush. */
export function writeLine(text: string): void {
  const bytes = Buffer.from(`${text}\n`, 'latin1');
  for (let sent = 0; sent < bytes.length;) sent += transfer(() => writeSync(1, bytes, sent));
}

/** Sends a line, and returns the line that answers it. */
export function ask(text: string): string {
  writeLine(text);
  return readLine();
}
