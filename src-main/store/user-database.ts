import { DatabaseSync } from 'node:sqlite';
import { messageOf, UserError } from '../../src-shared/errors.ts';

/** Opens a file of the per-user folder that several processes may share. `schema` makes it, and may be run twice. */
export function openUserDatabase(path: string, what: string, formatVersion: number, schema: string): DatabaseSync {
  let db;
  try {
    db = new DatabaseSync(path);
    db.exec('PRAGMA busy_timeout = 10000');
    const version = Number(db.prepare('PRAGMA user_version').get()?.user_version);
    if (version > formatVersion) throw new UserError(`${path} is from a newer Tiltyard. Update this one.`);
    if (version === 0) db.exec(`${schema} PRAGMA user_version = ${formatVersion};`);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot read ${what} in ${path}: ${messageOf(error)}. Move the file away to start afresh.`);
  }
}
