import type { Job, Judged } from '../judge/index.ts';
import type { BlobSource } from '../platform/index.ts';

/** Who runs jobs: the local pool, or workers behind Redis. */
export interface Executor {
  /** How many jobs are worth having under way at once. More may be handed in, and start in the order given. */
  readonly slots: number;
  /**
   * Compiles the program if need be, and plays it. Every failure is a verdict, the judge's own a JE:
   * the promise is rejected only when the signal aborts, which stops the run at once, or the executor closes.
   * A job that `yields` gives its place on this machine to any other, and starts over when there is one again.
   */
  run(job: Job, blobs: BlobSource, signal?: AbortSignal, yields?: boolean): Promise<Judged>;
  /** Has workers ready, however long they are idle, until the signal aborts. */
  keepWarm?(until: AbortSignal): void;
  close(): Promise<void>;
}

/** What a job is rejected with when its executor closes. */
export function closedError(): Error {
  return new DOMException('Judging has stopped.', 'AbortError');
}

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when the signal aborts, and returns a function that cancels this. A signal may be shared by a hundred
 * thousand jobs, and each listener that is added to it directly is compared with all the others.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const callbacks = watchers.get(signal) ?? new Set();
  if (!watchers.has(signal)) {
    watchers.set(signal, callbacks);
    signal.addEventListener('abort', () => callbacks.forEach((call) => call()), { once: true });
  }
  callbacks.add(callback);
  return () => void callbacks.delete(callback);
}
