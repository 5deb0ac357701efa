import { statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { minuteMs } from '../../src-shared/standings/clock.ts';
import { unusedPath } from '../platform/index.ts';
import {
  audit,
  backUp,
  contestPath,
  type Database,
  findBackup,
  lastBackupAt,
  placeNewFile,
  unpackBackup,
} from '../store/index.ts';

const intervalMs = 10 * minuteMs;

/** Backs up a contest that has changed, at most every ten minutes: while it is open, and on closing. */
export class AutomaticBackups {
  private readonly database: Database;
  private readonly openedAtRevision: number;
  private readonly timer: NodeJS.Timeout;
  private work = Promise.resolve();
  private failedAt = 0;

  constructor(database: Database) {
    this.database = database;
    this.openedAtRevision = database.revision();
    this.timer = setInterval(() => void this.check(), minuteMs).unref();
  }

  stop(): Promise<void> {
    clearInterval(this.timer);
    return this.check();
  }

  private check(): Promise<void> {
    return (this.work = this.work.then(() => this.backUpIfDue()).catch((error: unknown) => this.noteFailure(error)));
  }

  private async backUpIfDue(): Promise<void> {
    if (this.database.locate() !== null) return;
    const { path } = this.database;
    // Only looking at a contest, as at someone else's, is no reason to keep a copy.
    if (this.database.revision() === this.openedAtRevision) return;
    const last = Math.max(this.failedAt, lastBackupAt(path));
    if (Date.now() - last >= intervalMs && statSync(path).mtimeMs > last) await backUp(path, 'automatic');
  }

  private noteFailure(error: unknown): void {
    this.failedAt = Date.now();
    try {
      this.database.write(() => audit(this.database, 'backup', messageOf(error)));
    } catch {
      // Then the contest's own disk is in trouble too, which its next change reports.
    }
  }
}

/** Restores to a new file, so that choosing the wrong backup loses nothing. Returns its path. */
export function restoreBackup(file: string, id: string, to?: string): string {
  const path = contestPath(file);
  const backup = findBackup(path, id);
  if (backup === undefined) {
    throw new UserError(`${file} has no backup called ${id}. "tiltyard contest restore FILE" lists those it has.`);
  }
  const { dir, name, ext } = parse(path);
  const target = to ?? unusedPath(join(dir, `${name} restored${ext}`));
  return placeNewFile(target, (draft) => unpackBackup(backup, draft));
}
