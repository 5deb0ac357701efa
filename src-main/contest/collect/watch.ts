import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, CollectionPreview, WatchedFolder } from '../../../src-shared/contract/contest-teams.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import type { ArchiveEntry } from '../../platform/index.ts';
import type { Contest } from '../contest.ts';
import { collect, openCollection } from './collect.ts';

export interface WatchOptions {
  everyMs?: number;
  /** After each collection, and with null when the folder's error changes. */
  onChange?: (collected: CollectionPreview | null) => void;
}

const stampOf = ({ path, size, modifiedMs }: ArchiveEntry): string => JSON.stringify([path, size, modifiedMs]);

/**
 * Collects from a folder whenever it has changed. It looks rather than listens, since shares and sticks that come
 * and go send no events. A file is taken only once two looks in a row agree on it, so never half copied.
 */
export class FolderWatch {
  state: WatchedFolder;
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;

  constructor(contest: Contest, collection: Collection, options: WatchOptions = {}) {
    this.state = { path: collection.path, added: 0, skipped: [], error: null };
    this.running = this.run(contest, collection, options);
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.running;
  }

  private async run(
    contest: Contest,
    collection: Collection,
    { everyMs = 2000, onChange }: WatchOptions,
  ): Promise<void> {
    const { signal } = this.stopping;
    const report = (change: Partial<WatchedFolder>, collected: CollectionPreview | null): void => {
      this.state = { ...this.state, ...change };
      contest.announce(['folder']);
      onChange?.(collected);
    };
    let seen = new Set<string>();
    let collectedFrom: string | undefined;
    while (!signal.aborted) {
      try {
        const archive = await openCollection(collection.path);
        archive.close();
        const before = seen;
        seen = new Set(archive.entries.map(stampOf));
        const settled = new Set([...seen].filter((stamp) => before.has(stamp)));
        const listing = [...settled].join();
        if (listing !== collectedFrom && (settled.size > 0 || seen.size === 0)) {
          const collected = await collect(contest.database, collection, {
            isSettled: (entry) => settled.has(stampOf(entry)),
          });
          const added = this.state.added + collected.programs.filter(({ known }) => !known).length;
          collectedFrom = listing;
          report({ added, skipped: collected.skipped, error: null }, collected);
        }
      } catch (error) {
        collectedFrom = undefined;
        if (messageOf(error) !== this.state.error) report({ error: messageOf(error) }, null);
      }
      await sleep(everyMs, undefined, { signal }).catch(() => {});
    }
  }
}
