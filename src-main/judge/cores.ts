import { availableParallelism } from 'node:os';
import { findSandbox } from './backends/linux/supervisors.ts';

/** How many cores this process may use. Ask before pinning it. */
export function usableCores(): number {
  return availableParallelism();
}

let pinned: Promise<number | null> | undefined;

/**
 * Pins this process, and all that it starts from now on, to a core that no other worker has if there is one.
 * Returns the core, or null where there is no supervisor.
 */
export function pinWorker(): Promise<number | null> {
  return (pinned ??= findSandbox().then((sandbox) => ('missing' in sandbox ? null : sandbox.pin())));
}
