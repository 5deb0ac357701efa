/*
 * Long work is an async generator that takes an abort signal. Each value says how far it has come, and the last is
 * its result. The window streams the values, and the command line draws a line from them.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

/** As often as anyone can read it. */
const everyMs = 150;

/** For work that goes on by itself: yields each new `snapshot`, from the start until the work is done. */
export async function* progressDuring<Progress>(
  work: Promise<unknown>,
  snapshot: () => Progress,
): AsyncGenerator<Progress> {
  let done = false;
  const settled = work.finally(() => (done = true));
  // It may fail while the reader is busy, or has left.
  settled.catch(() => {});
  for (let last: Progress | undefined; ; await Promise.race([settled, sleep(everyMs, null, { ref: false })])) {
    const wasDone = done;
    if (wasDone) await settled;
    const now = snapshot();
    if (!isDeepStrictEqual(now, last)) yield (last = structuredClone(now));
    if (wasDone) return;
  }
}

/** Sees long work through, and returns its last value. */
export async function lastOf<Progress>(
  work: AsyncIterable<Progress>,
  each?: (progress: Progress) => void,
): Promise<Progress> {
  let last: Progress | undefined;
  for await (last of work) each?.(last);
  return last as Progress;
}
