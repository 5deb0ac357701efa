import { EventEmitter, once } from 'node:events';
import type { DesktopEvent } from '../../src-shared/contract/desktop.ts';

const waiting: DesktopEvent[] = [];
const bell = new EventEmitter();

/** Events wait until the page listens, since files arrive before it has loaded. */
export function tellWindow(event: DesktopEvent): void {
  waiting.push(event);
  bell.emit('ring');
}

export async function* windowEvents(signal?: AbortSignal): AsyncGenerator<DesktopEvent> {
  while (!signal?.aborted) {
    const event = waiting.shift();
    if (event) yield event;
    else await once(bell, 'ring', { signal });
  }
}
