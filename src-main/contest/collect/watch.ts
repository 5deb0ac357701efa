import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, CollectionPreview, WatchedFolder } from '../../../src-shared/contract/contest-teams.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import type { ArchiveEntry } from '../../platform/index.ts';
import { type Database, undoneCollections } from '../../store/index.ts';
import { collect, openCollection } from './collect.ts';

const stampOf = ({ path, size, modifiedMs }: ArchiveEntry): string => JSON.stringify([path, size, modifiedMs]);

const heldText = 'A collection was undone, and the watch would take its files again. Redo it, or start the watch anew.';

export interface FolderNews {
  folder: WatchedFolder;
  /** Null at the start, and when the folder's error changes. */
  collected: CollectionPreview | null;
}

/**
 * Collects from a folder whenever it has changed. It looks rather than listens, since shares and sticks that come
 * and go send no events. A file is taken only once two looks in a row agree on it, so never half copied.
 * It takes nothing while a collection is undone that is not among `despite`, by default those undone before it began.
 */
export async function* watchFolder(
  database: Database,
  collection: Collection,
  signal: AbortSignal,
  everyMs = 2000,
  despite = undoneCollections(database, resolve(collection.path)),
): AsyncGenerator<FolderNews> {
  let folder: WatchedFolder = { path: collection.path, added: 0, skipped: [], error: null };
  yield { folder, collected: null };
  let seen = new Set<string>();
  let collectedFrom: string | undefined;
  let next = collection;
  while (!signal.aborted) {
    let isHeld = false;
    try {
      const archive = await openCollection(collection);
      archive.close();
      const undone = undoneCollections(database, resolve(collection.path));
      despite = despite.filter((change) => undone.includes(change));
      isHeld = undone.length > despite.length;
      if (isHeld) throw new UserError(heldText);
      const before = seen;
      seen = new Set(archive.entries.map(stampOf));
      const settled = new Set([...seen].filter((stamp) => before.has(stamp)));
      const listing = [...settled].join();
      if (listing !== collectedFrom && (settled.size > 0 || seen.size === 0)) {
        const collected = await collect(database, next, { signal, isSettled: (entry) => settled.has(stampOf(entry)) });
        const added = folder.added + collected.programs.filter(({ known }) => !known).length;
        collectedFrom = listing;
        // The contest has the choices now, and the host may change them there.
        const folders = next.folders?.filter(({ folder }) => collected.absent.includes(folder));
        next = { ...collection, folders, files: [], forget: [] };
        folder = { ...folder, added, skipped: collected.skipped, error: null, isHeld };
        yield { folder, collected };
      }
    } catch (error) {
      collectedFrom = undefined;
      if (messageOf(error) !== folder.error)
        yield { folder: (folder = { ...folder, error: messageOf(error), isHeld }), collected: null };
    }
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}
