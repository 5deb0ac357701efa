import type { Command } from 'commander';

/** Each command imports its rooms only when it runs, so that none pays for another's start-up. */
export const commands: ((program: Command) => void)[] = [
  // One line for each.
];
