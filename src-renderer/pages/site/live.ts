import { promiseTimeout, useEventListener } from '@vueuse/core';
import { computed, ref, shallowReactive, type ComputedRef } from 'vue';
import { heartbeatMs, type Live, type Lobby } from '../../../src-shared/contract/site-types.ts';
import { useRefreshed, type AsyncState } from '../../composables/async.ts';
import { useNow } from '../../composables/now.ts';
import { client } from './client.ts';

/** As the host last told it. */
export const live = shallowReactive<Omit<Live, 'lobby'> & { lobby: Lobby | null }>({
  lobby: null,
  boardTag: '',
  team: null,
  submissions: [],
  ahead: {},
  trials: [],
  messages: [],
});
export const online = ref(true);
const comebacks = ref(0);

/** The host's clock less this device's. */
const offset = ref(0);
let connection = new AbortController();

/** Asks afresh who the caller is, as after signing in. */
export const reconnect = (): void => connection.abort();

async function listen(): Promise<void> {
  const own = connection;
  // A connection that a network has dropped may never say so.
  const watchdog = (): number => window.setTimeout(() => own.abort(), 2.5 * heartbeatMs);
  let timer = watchdog();
  let first = true;
  try {
    for await (const { now, ...parts } of await client.live(undefined, { signal: own.signal })) {
      clearTimeout(timer);
      timer = watchdog();
      // A pulse can only be late, so within a second the largest offset is the truest.
      const measured = now - Date.now();
      if (first || measured > offset.value || measured < offset.value - 1000) offset.value = measured;
      first = false;
      Object.assign(live, parts);
      if (!online.value) comebacks.value++;
      online.value = true;
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Keeps `live` up to date for as long as the page is open, whatever happens to the network or the host. */
export async function stayConnected(): Promise<never> {
  // A browser gives a site six connections, so a hidden tab gives its own up when another tab comes forward.
  const tabs = new BroadcastChannel('tiltyard');
  let resting = false;
  tabs.onmessage = () => (resting = document.hidden) && reconnect();
  useEventListener(document, 'visibilitychange', () => {
    if (document.hidden) return;
    resting = false;
    tabs.postMessage('forward');
  });
  tabs.postMessage('forward');

  for (;;) {
    connection = new AbortController();
    const failed = await listen().then(
      () => false,
      () => !connection.signal.aborted,
    );
    if (failed) online.value = false;
    // Spread out, so that a room does not come back all in one instant.
    if (!connection.signal.aborted) await promiseTimeout(failed ? 500 + 2000 * Math.random() : 300);
    while (resting) await promiseTimeout(200);
  }
}

export function useHostNow(): ComputedRef<number> {
  const now = useNow();
  return computed(() => now.value + offset.value);
}

/** Loads again when `cue` changes, and when the host is back after a break. */
export function useCued<Data>(cue: () => unknown, load: (signal: AbortSignal) => Promise<Data>): AsyncState<Data> {
  return useRefreshed(() => JSON.stringify([cue(), comebacks.value]), load);
}

export const titleOf = (id: string | null): string | undefined =>
  live.lobby?.problems.find((problem) => problem.id === id)?.title;
