import { spawnSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';

/** A disk in memory, for the length of a test. Where only root may mount one, `skip` is called with true. */
export function mounted(options: string, skip: (when: boolean) => void) {
  const disk = scratchFolder();
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'none', disk]).status !== 0);
  onTestFinished(() => void spawnSync('umount', ['-l', disk]));
  return disk;
}
