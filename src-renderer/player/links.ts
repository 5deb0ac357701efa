import type { ReplaySource } from '../../src-shared/contract/replays.ts';

/** The window's route to a replay, or to two side by side. */
export function replayLink(source: ReplaySource, other?: ReplaySource): string {
  const query = new URLSearchParams({ source: JSON.stringify(source) });
  if (other) query.set('other', JSON.stringify(other));
  return `/replay?${query}`;
}
