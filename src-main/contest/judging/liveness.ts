import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { JudgeRow } from '../../store/index.ts';

export const heartbeatMs = 5000;
const silenceMs = 6 * heartbeatMs;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that nothing has reaped still takes signals.
    return process.platform !== 'linux' || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Being wrong costs only time: a judge that was given up for dead finds its claims gone, and records nothing. */
export function isGone({ host, pid, seenAt }: JudgeRow): boolean {
  return Math.abs(Date.now() - seenAt) > silenceMs || (host === hostname() && !(pid > 0 && isRunning(pid)));
}
