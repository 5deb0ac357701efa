import { onScopeDispose, shallowReactive, watch, watchEffect } from 'vue';
import { messageOf } from '../../src-shared/errors.ts';
import { toast } from './toast.ts';

export interface AsyncState<Data> {
  /** The last answer. It stays while a newer one is on its way. */
  data: Data | undefined;
  error: string | null;
  loading: boolean;
  reload(): Promise<void>;
}

/**
 * Holds the latest value of a stream. It starts again whenever something reactive changes that `open` read before
 * its first await, and is aborted with its component.
 */
export function useStream<Data>(
  open: (signal: AbortSignal) => Promise<AsyncIterable<Data> | Iterable<Data>>,
): AsyncState<Data> {
  let current: AbortController | undefined;
  const state = shallowReactive<AsyncState<Data>>({ data: undefined, error: null, loading: true, reload });

  async function reload(): Promise<void> {
    current?.abort();
    const { signal } = (current = new AbortController());
    Object.assign(state, { loading: true, error: null });
    try {
      for await (const data of await open(signal)) {
        if (signal.aborted) return;
        Object.assign(state, { data, loading: false });
      }
    } catch (error) {
      if (!signal.aborted) state.error = messageOf(error);
    }
    if (!signal.aborted) state.loading = false;
  }

  watchEffect(() => void reload());
  onScopeDispose(() => current?.abort());
  return state;
}

/** The same for a single answer. */
export function useAsync<Data>(load: (signal: AbortSignal) => Promise<Data>): AsyncState<Data> {
  return useStream(async (signal) => [await load(signal)]);
}

/** `useAsync` that loads again when the cue changes. A load under way ends first, so a slow one never starves. */
export function useRefreshed<Data>(cue: () => unknown, load: (signal: AbortSignal) => Promise<Data>): AsyncState<Data> {
  const state = useAsync(load);
  let loaded = cue();
  watch([cue, () => state.loading], () => {
    if (state.loading || loaded === cue()) return;
    loaded = cue();
    void state.reload();
  });
  return state;
}

export interface Action<Args extends unknown[]> {
  busy: boolean;
  error: string | null;
  /** Ignored while busy. It never rejects. */
  run(...args: Args): Promise<void>;
  cancel(): void;
}

/** Something that the user sets off. A failure becomes a toast, unless the caller shows `error` itself (`inline`). */
export function useAction<Args extends unknown[] = []>(
  work: (signal: AbortSignal, ...args: Args) => Promise<unknown>,
  { inline = false } = {},
): Action<Args> {
  let current: AbortController | undefined;
  const action = shallowReactive<Action<Args>>({
    busy: false,
    error: null,
    cancel: () => current?.abort(),
    async run(...args) {
      if (action.busy) return;
      const { signal } = (current = new AbortController());
      Object.assign(action, { busy: true, error: null });
      try {
        await work(signal, ...args);
      } catch (error) {
        if (signal.aborted) return;
        action.error = messageOf(error);
        if (!inline) toast.error(action.error);
      } finally {
        action.busy = false;
      }
    },
  });
  return action;
}
