const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when the signal aborts, and returns a function that cancels this. A signal may be shared by a hundred
 * thousand jobs, and each listener that is added to it directly is compared with all the others.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const callbacks = watchers.get(signal) ?? new Set();
  if (!watchers.has(signal)) {
    watchers.set(signal, callbacks);
    signal.addEventListener('abort', () => callbacks.forEach((call) => call()), { once: true });
  }
  callbacks.add(callback);
  return () => void callbacks.delete(callback);
}
