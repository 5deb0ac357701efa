import { formatPoints } from '../format.ts';
import { minuteMs } from './clock.ts';
import type { RuleName } from './facts.ts';
import type { Cell, Row } from './table.ts';

/** A cell in words: its score, or under the icpc rule "minute (+rejections)". `?` counts what is pending. */
export function cellText(cell: Cell, rule: RuleName): string {
  const parts = [];
  if (rule !== 'icpc') {
    if (cell.verdict !== null) parts.push(formatPoints(cell.score), ...(cell.solved ? [] : [cell.verdict]));
  } else if (cell.solved) {
    parts.push(
      String(Math.floor((cell.time ?? 0) / minuteMs)),
      ...(cell.attempts > 1 ? [`(+${cell.attempts - 1})`] : []),
    );
  } else if (cell.attempts > 0) {
    parts.push(`(−${cell.attempts})`);
  }
  if (cell.pending > 0) parts.push(`?${cell.pending}`);
  if (cell.stale) parts.push('stale');
  return parts.join(' ');
}

export function rankText({ rank, status }: Row): string {
  return status === 'disqualified' ? 'DQ' : String(rank ?? '–');
}
