import type { Verification, Verified } from './contract/packages.ts';
import { counted, formatMs, formatNumber } from './format.ts';

/** A submission's slowest test against the time limit: "120 ms (12%)", "over 2.2 s (220%)". */
export function marginText({ slowestMs, stopped }: Verified, limitMs: number): string {
  if (slowestMs === null) return '';
  return `${stopped ? 'over ' : ''}${formatMs(slowestMs)} (${formatNumber((100 * slowestMs) / limitMs)}%)`;
}

export function progressOf({ submissions, tests }: Verification): { done: number; total: number } {
  const done = submissions.reduce((sum, row) => sum + (row.done ? tests.length : row.runs.filter(Boolean).length), 0);
  return { done, total: submissions.length * tests.length };
}

export function summaryOf({ submissions }: Verification): string {
  if (submissions.length === 0) return 'The package has no example submissions.';
  const run = submissions.filter(({ ok }) => ok !== null);
  const skipped = submissions.length - run.length;
  const good = `${run.filter(({ ok }) => ok).length} of ${counted(run.length, 'submission')} as expected`;
  return skipped > 0 ? `${good}; ${skipped} not run for lack of a language.` : `${good}.`;
}
