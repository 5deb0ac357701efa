import type { CompareEvent, Comparison } from './types.ts';

/** The comparison after one more event. It is a new object, but shares its growing list of rows with the one before. */
export function follow(comparison: Comparison | null, event: CompareEvent): Comparison | null {
  if (event.type === 'start') return { setup: event.setup, rows: [], stopped: null };
  if (!comparison || event.type === 'waiting') return comparison;
  if (event.type === 'end') {
    const setup = { ...comparison.setup, warnings: comparison.setup.warnings.concat(event.warning ?? []) };
    return { ...comparison, setup, stopped: event.stopped, points: event.points };
  }
  for (const row of event.rows) comparison.rows.push(row);
  return { ...comparison };
}
