import { resolve } from 'node:path';
import type { Collection, WatchedFolder } from '../../src-shared/contract/contest-teams.ts';
import type { Overview, QueueState, Topic } from '../../src-shared/contract/contest-types.ts';
import { phaseAt } from '../../src-shared/standings/clock.ts';
import { changesOf, Contest, overview, Scheduler, watchFolder } from '../contest/index.ts';
import type { Executor } from '../executor/index.ts';
import { lastOf } from '../platform/index.ts';
import { readSettings, undoneCollections } from '../store/index.ts';
import { Hosting } from './hosting.ts';
import { recall, remember } from './settings.ts';

/** A contest with all that works on it in the background, for the window and for `contest serve` alike. */
export class HostedContest {
  readonly contest: Contest;
  readonly scheduler: Scheduler;
  readonly hosting: Hosting;
  folder: WatchedFolder | null = null;
  private watching: { stop: AbortController; done: Promise<unknown> } | undefined;
  private readonly closing = new AbortController();

  constructor(file: string, executor: Executor) {
    this.contest = new Contest(file);
    this.scheduler = new Scheduler(this.contest, executor);
    this.hosting = new Hosting(this.contest, this.scheduler);
  }

  overview(): Overview {
    return overview(this.contest, this.scheduler.state());
  }

  /** What has changed, until the signal aborts or the contest closes. */
  async *news(signal?: AbortSignal): AsyncGenerator<{ changed: Topic[]; queue: QueueState; serving: boolean }> {
    const until = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    for await (const changed of changesOf(this.contest, until)) {
      yield { changed, queue: this.scheduler.state(), serving: this.hosting.isOpen };
    }
  }

  /** Collects from this folder, in place of any other, or with null from none. `resumeWatch` goes on with it. */
  async watch(collection: Collection | null): Promise<void> {
    const watched = collection && resolve(collection.path);
    remember(this.contest, {
      watched,
      watchedDespite: watched ? undoneCollections(this.contest.database, watched) : [],
    });
    await this.follow(collection);
  }

  /** After the end, what has changed meanwhile would count as handed in at the last moment, so the host must look. */
  resumeWatch(): void {
    const { watched: path, watchedDespite } = recall(this.contest);
    if (path === null || this.folder) return;
    if (phaseAt(readSettings(this.contest.database).clock, Date.now()) !== 'ended')
      return void this.follow({ path, newTeams: false }, watchedDespite);
    const error = 'The contest has ended, so the watch has not gone on. Review the folder to take what has come since.';
    this.folder = { path, added: 0, skipped: [], error };
  }

  private async follow(collection: Collection | null, despite?: number[]): Promise<void> {
    const earlier = this.watching;
    earlier?.stop.abort();
    const stop = new AbortController();
    const show = (folder: WatchedFolder | null): void => {
      if (stop.signal.aborted) return;
      this.folder = folder;
      this.contest.announce(['folder']);
    };
    const done = collection
      ? lastOf(watchFolder(this.contest.database, collection, stop.signal, undefined, despite), ({ folder }) =>
          show(folder),
        )
      : show(null);
    this.watching = { stop, done: Promise.all([earlier?.done, done]) };
    await earlier?.done;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.follow(null), this.hosting.stop(), this.scheduler.stop()]);
    await this.contest.close();
  }
}
