import type { Limits } from '../../../src-shared/run.ts';
import type { BundleFile } from '../../platform/index.ts';
import type { ProgramRef } from '../job.ts';

/** A program to make ready, and the terms on which it will run. */
export interface Request extends Omit<ProgramRef, 'name' | 'hash'> {
  files: readonly BundleFile[];
  memoryMb: number;
  /** Whether the portable runner is in use, by choice or by need. */
  portable: boolean;
  compileLimits?: Limits;
}
