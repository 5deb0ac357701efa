import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, CollectionPreview, WatchedFolder } from '../../../src-shared/contract/contest-teams.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import type { ArchiveEntry } from '../../platform/index.ts';
import type { Database } from '../../store/index.ts';
import { collect, openCollection } from './collect.ts';

const stampOf = ({ path, size, modifiedMs }: ArchiveEntry): string => JSON.stringify([path, size, modifiedMs]);

export interface FolderNews {
  folder: WatchedFolder;
  /** Null at the start, and when the folder's error changes. */
  collected: CollectionPreview | null;
}

/**
 * Collects from a folder whenever it has changed. It looks rather than listens, since shares and sticks that come
 * and go send no events. A file is taken only once two looks in a row agree on it, so never half copied.
 */
export async function* watchFolder(
  database: Database,
  collection: Collection,
  signal: AbortSignal,
  everyMs = 2000,
): AsyncGenerator<FolderNews> {
  let folder: WatchedFolder = { path: collection.path, added: 0, skipped: [], error: null };
  yield { folder, collected: null };
  let seen = new Set<string>();
  let collectedFrom: string | undefined;
  let next = collection;
  while (!signal.aborted) {
    try {
      const archive = await openCollection(collection);
      archive.close();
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
        folder = { ...folder, added, skipped: collected.skipped, error: null };
        yield { folder, collected };
      }
    } catch (error) {
      collectedFrom = undefined;
      if (messageOf(error) !== folder.error)
        yield { folder: (folder = { ...folder, error: messageOf(error) }), collected: null };
    }
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}
