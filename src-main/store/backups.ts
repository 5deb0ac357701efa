import { once } from 'node:events';
import { readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Backup } from '../../src-shared/contract/contest-setup.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { hashOf, homeFolder } from '../platform/index.ts';
import type { Database } from './database.ts';

const keptAutomatic = 5;
const draftLifeMs = 3_600_000;
const namePattern = /^(\d+)-(automatic|manual|migration)\.tiltyard$/;

/** Kept by the contest's path, so that they are found when the file itself is damaged or gone. */
export function backupFolder(path: string): string {
  return homeFolder('backups', hashOf(path).slice(0, 16));
}

/** Newest first. */
export function listBackups(path: string): Backup[] {
  const folder = backupFolder(path);
  return readdirSync(folder)
    .flatMap((id) => {
      const [, at, reason] = namePattern.exec(id) ?? [];
      const bytes = at && statSync(join(folder, id), { throwIfNoEntry: false })?.size;
      return bytes ? [{ id, at: Number(at), reason: reason as Backup['reason'], bytes }] : [];
    })
    .sort((a, b) => b.at - a.at);
}

function draftFor(path: string, reason: Backup['reason']): { draft: string; keep(): Backup } {
  const folder = backupFolder(path);
  const at = Math.max(Date.now(), (listBackups(path)[0]?.at ?? 0) + 1);
  const id = `${at}-${reason}.tiltyard`;
  const draft = join(folder, `${id}.${process.pid}.tmp`);
  const keep = (): Backup => {
    const bytes = statSync(draft).size;
    renameSync(draft, join(folder, id));
    const surplus = listBackups(path).filter((backup) => backup.reason === 'automatic');
    const abandoned = readdirSync(folder).filter(
      (name) => !namePattern.test(name) && parseInt(name) < at - draftLifeMs,
    );
    for (const name of [...surplus.slice(keptAutomatic).map((backup) => backup.id), ...abandoned]) {
      rmSync(join(folder, name), { force: true });
    }
    return { id, at, reason, bytes };
  };
  return { draft, keep };
}

export function backUpBeforeMigration(database: Database): void {
  const { draft, keep } = draftFor(database.path, 'migration');
  try {
    database.run('VACUUM INTO ?', draft);
    keep();
  } finally {
    rmSync(draft, { force: true });
  }
}

// Copying a large contest takes seconds, which the thread that serves the window cannot spare.
const copier = `
  const { path, draft } = process.getBuiltinModule('node:worker_threads').workerData;
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { readOnly: true });
  try {
    database.exec('PRAGMA busy_timeout = 15000');
    database.prepare('VACUUM INTO ?').run(draft);
  } finally {
    database.close();
  }`;

/** Copies one consistent state of the contest, which may be in use meanwhile. */
export async function backUp(path: string, reason: Backup['reason']): Promise<Backup> {
  const { draft, keep } = draftFor(path, reason);
  try {
    await once(new Worker(copier, { eval: true, workerData: { path, draft } }), 'exit');
    return keep();
  } catch (error) {
    throw new UserError(`Cannot make a backup in ${backupFolder(path)}: ${messageOf(error)}. Check the disk's space.`);
  } finally {
    rmSync(draft, { force: true });
  }
}
