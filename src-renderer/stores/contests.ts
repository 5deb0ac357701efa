import { defineStore } from 'pinia';
import { reactive, shallowReactive, watch } from 'vue';
import type { Overview, QueueState, Topic } from '../../src-shared/contract/contest-types.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { phaseAt } from '../../src-shared/standings/clock.ts';
import { api, desktop } from '../api.ts';
import { useNow } from '../composables/now.ts';
import { contestLink } from '../links.ts';
import { router } from '../router.ts';

/** A contest that is open in the window. It is judged and kept up to date until it is closed, whatever is on screen. */
export interface OpenContest {
  readonly file: string;
  overview: Overview;
  queue: QueueState;
  /** Its site is open. */
  serving: boolean;
  /** Each goes up whenever its topic changes. */
  readonly revisions: Partial<Record<Topic, number>>;
  /** Why it is no longer kept up to date. */
  error: string | null;
}

export const useContests = defineStore('contests', () => {
  const all = shallowReactive(new Map<string, OpenContest>());
  const followers = new Map<string, AbortController>();
  const now = useNow();

  async function follow(contest: OpenContest): Promise<void> {
    const { file, revisions } = contest;
    followers.get(file)?.abort();
    const follower = new AbortController();
    followers.set(file, follower);
    contest.error = null;
    try {
      let isFirst = true;
      for await (const event of await api.contest.watch({ file }, { signal: follower.signal })) {
        // Anything may have changed before the watch began.
        const changed: Topic[] = isFirst ? ['setup', 'submissions', 'rejudges', 'audit'] : event.changed;
        isFirst = false;
        contest.queue = event.queue;
        contest.serving = event.serving;
        if (changed.includes('setup'))
          contest.overview = await api.contest.overview({ file }, { signal: follower.signal });
        if (contest.overview.file !== file) return await move(contest);
        for (const topic of changed) revisions[topic] = (revisions[topic] ?? 0) + 1;
      }
    } catch (error) {
      if (!follower.signal.aborted) contest.error = messageOf(error);
    }
  }

  /** Its file was renamed or moved, and the service has gone after it. */
  async function move({ file, overview }: OpenContest): Promise<void> {
    await open(overview.file);
    const { params, path, query } = router.currentRoute.value;
    const below = path.split('/').slice(3).join('/');
    if (params.file === file) await router.replace({ path: contestLink(overview.file, below), query });
    forget(file);
    void desktop.recent.forget({ path: file });
  }

  function forget(file: string): void {
    followers.get(file)?.abort();
    followers.delete(file);
    all.delete(file);
  }

  /** The result's `file` is the real path, which may differ from the one given. */
  async function open(path: string): Promise<OpenContest> {
    const overview = await api.contest.open({ file: path });
    const { file, queue, settings } = overview;
    const contest =
      all.get(file) ?? shallowReactive({ file, overview, queue, serving: false, revisions: reactive({}), error: null });
    all.set(file, Object.assign(contest, { overview, queue }));
    void follow(contest);
    void desktop.recent.add({ path: file, title: settings.name });
    return contest;
  }

  async function close(file: string): Promise<void> {
    forget(file);
    await api.contest.close({ file });
  }

  /** After the service was replaced. */
  async function reopenAll(): Promise<void> {
    for (const contest of all.values()) await open(contest.file).catch((error) => (contest.error = messageOf(error)));
  }

  function isLive({ overview, serving }: OpenContest): boolean {
    return serving || ['running', 'paused'].includes(phaseAt(overview.settings.clock, now.value));
  }

  const liveNames = (): string[] => [...all.values()].filter(isLive).map(({ overview }) => overview.settings.name);
  watch(
    () => JSON.stringify(liveNames()),
    () => desktop.setLive({ contests: liveNames() }),
    { immediate: true },
  );

  return { all, open, close, reopenAll, isLive };
});
