import { readFileSync } from 'node:fs';

/** Ctrl-C, a request to end, and the closing of the terminal. */
export const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that nothing has reaped still takes signals.
    return process.platform !== 'linux' || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch (error) {
    return !['ESRCH', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}
