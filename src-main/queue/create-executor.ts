import type { Executor } from './executor.ts';
import { createLocalPool } from './local-pool.ts';

export interface ExecutorOptions {
  /** How many runs at once on this machine. */
  jobs?: number;
  /** The URL of a Redis whose workers take the jobs. */
  redis?: string;
}

/** The executor that the command line's options and the settings ask for. */
export function createExecutor({ jobs }: ExecutorOptions = {}): Executor {
  return createLocalPool({ jobs });
}
