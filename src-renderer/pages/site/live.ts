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

/**
 * A browser gives a site six connections, so its tabs share one stream. The tab that claimed it last holds it and
 * passes on what it hears. Any other claims it when it comes forward, or when the holder leaves or falls silent.
 */
const tabs = new BroadcastChannel('tiltyard');
type Heard = { parts: Partial<Live>; offset: number } | null;
type Word = { claim: number } | { heard: Heard } | 'leaving';
let newestClaim = 0;
/** Set while this tab holds the stream. */
let holding: AbortController | undefined;
let watchdog = 0;

const say = (word: Word): void => tabs.postMessage(word);

/** Null is a host that cannot be reached. */
function hear(heard: Heard): void {
  expectWord();
  if (heard) {
    Object.assign(live, heard.parts);
    offset.value = heard.offset;
    if (!online.value) comebacks.value++;
  }
  online.value = heard !== null;
}

/** Neither a connection that a network has dropped, nor a tab that the browser has frozen, says so. */
function expectWord(): void {
  clearTimeout(watchdog);
  watchdog = window.setTimeout(reconnect, 2.5 * heartbeatMs);
}

function share(heard: Heard): void {
  hear(heard);
  say({ heard });
}

async function listen(signal: AbortSignal): Promise<void> {
  let truest = -Infinity;
  for await (const { now, ...parts } of await client.live(undefined, { signal })) {
    if (signal.aborted) return;
    // A pulse can only be late, so within a second the largest offset is the truest.
    const measured = now - Date.now();
    if (measured > truest || measured < truest - 1000) truest = measured;
    share({ parts, offset: truest });
  }
}

async function hold(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const failed = await listen(signal).then(
      () => false,
      () => !signal.aborted,
    );
    if (failed) share(null);
    // Spread out, so that a room does not come back all in one instant.
    await promiseTimeout(failed ? 500 + 2000 * Math.random() : 300);
  }
}

/** Claims the stream, which asks afresh who the caller is, as after signing in. */
export function reconnect(): void {
  holding?.abort();
  holding = new AbortController();
  // The fraction decides between tabs that claim at once.
  newestClaim = Math.max(Date.now(), newestClaim + 1) + Math.random();
  say({ claim: newestClaim });
  expectWord();
  void hold(holding.signal);
}

/** Keeps `live` up to date for as long as the page is open, whatever happens to the network or the host. */
export function stayConnected(): void {
  const letGo = (): void => {
    holding?.abort();
    holding = undefined;
  };
  tabs.onmessage = ({ data: word }: MessageEvent<Word>) => {
    if (word === 'leaving') return reconnect();
    if ('heard' in word) return holding ? undefined : hear(word.heard);
    if (word.claim <= newestClaim) return;
    newestClaim = word.claim;
    letGo();
  };
  useEventListener(document, 'visibilitychange', () => !document.hidden && !holding && reconnect());
  useEventListener('pagehide', () => {
    if (holding) say('leaving');
    letGo();
  });
  reconnect();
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
