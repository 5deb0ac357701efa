import { promiseTimeout } from '@vueuse/core';
import { isRefusal } from './client.ts';

const retryMs = 1500;
/** An upload on a connection that died in silence would never end. */
const patienceMs = 90_000;

// `randomUUID` exists only over HTTPS.
const newToken = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Tries until the host answers. Every try carries the same token, so however many arrive, one counts. */
export async function sendOnce<Answer>(
  send: (token: string, signal: AbortSignal) => Promise<Answer>,
  signal: AbortSignal,
  onRetry: () => void,
): Promise<Answer> {
  const token = newToken();
  for (;;) {
    signal.throwIfAborted();
    const attempt = new AbortController();
    const giveUp = (): void => attempt.abort();
    const timer = setTimeout(giveUp, patienceMs);
    signal.addEventListener('abort', giveUp);
    try {
      return await send(token, attempt.signal);
    } catch (error) {
      if (isRefusal(error) || signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
    onRetry();
    await promiseTimeout(retryMs);
  }
}
