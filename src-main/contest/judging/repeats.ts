// A team that sends the same program again, on the same tests and limits, gets the result that it already has.
import { contestTime, freezeTime } from '../../../src-shared/standings/clock.ts';
import type { Database, Repeat } from '../../store/index.ts';
import * as store from '../../store/index.ts';

/**
 * Only a team's own results are used, or a quick verdict would tell that another has sent the same. And none that is
 * frozen, so that neither the new result nor its speed comes from one.
 */
export function repeatsAmong(database: Database, from: number, to = from): Repeat[] {
  const found = store.findRepeats(database, from, to);
  if (found.length === 0) return [];
  const { clock } = store.readSettings(database);
  const frozenFrom = freezeTime(clock) ?? Infinity;
  const open = found.filter(({ at }) => !clock || contestTime(clock, at) < frozenFrom);
  return [...Map.groupBy(open, ({ id }) => id).values()].map(([first]) => first);
}

/** In a write. Returns whether there were any. */
export function settleRepeats(database: Database, from: number, to = from): boolean {
  const repeats = repeatsAmong(database, from, to);
  for (const repeat of repeats) store.takeKnownResult(database, repeat);
  if (repeats.length > 0) store.trimReplays(database, store.readSettings(database).replayBudgetMb);
  return repeats.length > 0;
}
