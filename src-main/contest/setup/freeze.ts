// A freeze is a stretch of contest time, but what it promises is about results: one that it has hidden stays hidden
// until a thaw, wherever a change of the clock then puts it. So the contest remembers which they are.
import { type Clock, contestTime, freezeTime } from '../../../src-shared/standings/clock.ts';
import type { Dated, Withheld } from '../../store/index.ts';

/** The submissions whose results this clock keeps from the public, or that an earlier one did. */
export function withheldUnder(clock: Clock | null, submissions: Dated[], { ids, upTo }: Withheld): Dated[] {
  const from = freezeTime(clock) ?? Infinity;
  const known = new Set(ids);
  return submissions.filter(({ id, at }) => {
    const time = clock ? contestTime(clock, at) : -1;
    // One that only a mistyped start has put behind the end was public before.
    return known.has(id) || (time >= from && (time < (clock?.lengthMs ?? 0) || id > upTo));
  });
}

/** Which of the hidden results the clock `asked` would show, and that clock with a freeze that covers them. */
export function coveringFreeze(
  before: Clock | null,
  asked: Clock | null,
  hidden: Dated[],
): { clock: Clock | null; shown: Set<number> } {
  const from = freezeTime(asked);
  // With no freeze at all the replays can be opened, and they show what is outside the contest too.
  const bare = hidden
    .map(({ id, at }) => ({ id, time: asked ? contestTime(asked, at) : 0 }))
    .filter(({ time }) => from === null || (time >= 0 && time < from));
  const shown = new Set(bare.map(({ id }) => id));
  if (!asked || shown.size === 0) return { clock: asked, shown };
  const latest = Math.min(freezeTime(before) ?? Infinity, asked.lengthMs - 1);
  const start = bare.reduce((earliest, { time }) => (time >= 0 ? Math.min(earliest, time) : earliest), latest);
  return { clock: { ...asked, freezeMs: asked.lengthMs - start, thawed: false }, shown };
}
