import { setTimeout as sleep } from 'node:timers/promises';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import type { Contest } from './contest.ts';

const gapMs = 150;

/** No topics at once, and then those that have changed, gathered so that a busy contest does not flood its watchers. */
export async function* changesOf(contest: Contest, signal: AbortSignal): AsyncGenerator<Topic[]> {
  const pending = new Set<Topic>();
  let wake = (): void => {};
  const onAbort = (): void => wake();
  const unsubscribe = contest.subscribe((topics) => {
    for (const topic of topics) pending.add(topic);
    wake();
  });
  signal.addEventListener('abort', onAbort);
  try {
    while (!signal.aborted) {
      const topics = [...pending];
      pending.clear();
      yield topics;
      await sleep(gapMs);
      if (pending.size === 0 && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    unsubscribe();
    signal.removeEventListener('abort', onAbort);
  }
}
