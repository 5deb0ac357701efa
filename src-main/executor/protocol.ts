import type { Job, Judged, Order } from '../judge/index.ts';

/**
 * A worker has three lines to its pool. Messages carry jobs and results. Content comes over a pipe of its own, because
 * the worker reads it while blocked: it writes a hash, and reads parts, each a length and that many bytes, up to an empty
 * one, or to an error's text, whose length is negative. And its standard input is never written to, but closes when the
 * pool's process dies, however that happens.
 */
export const blobFd = 4;
export const hashLength = 64;
export const blobHeaderBytes = 6;

export type ToWorker = { type: 'job'; job: Job } | { type: 'room' } | { type: 'stop' };

export type FromWorker =
  /** The run needs this much memory in all. It waits for `room`. */
  { type: 'reserve'; memoryMb: number } | { type: 'judged'; judged: Judged } | { type: 'precompile'; order: Order };
