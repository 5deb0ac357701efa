import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../platform/index.ts';

const maxBytes = 1 << 20;

export function logPath(): string {
  return join(homeFolder('logs'), 'tiltyard.log');
}

/** Adds to the log. When it is full it becomes the one older log that is kept. */
export function log(text: string): void {
  try {
    const path = logPath();
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) renameSync(path, `${path}.1`);
    appendFileSync(path, `${new Date().toISOString()} ${text.trimEnd()}\n`);
  } catch {
    // A full disk must not stop the app, and there is nowhere left to say so.
  }
}
