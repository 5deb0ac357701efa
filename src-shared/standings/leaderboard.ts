// What every leaderboard shows of the standings: the window's, the site's, the exported page and the terminal's.
import { type RuleName, rules } from './rules/index.ts';
import type { CellLook } from './rules/look.ts';
import type { Cell, Row, Standings } from './table.ts';

/** Null for a problem that the team has not tried. */
export function cellLook(cell: Cell, rule: RuleName, problem: Standings['problems'][number]): CellLook | null {
  if (cell.submission === null && cell.attempts + cell.pending === 0) return null;
  const look = rules[rule].look.cell(cell, problem);
  const pending = cell.pending > 0 && `${cell.pending} pending`;
  const words = [look.words, cell.first && 'first to solve', pending, cell.stale && 'stale'].filter(Boolean).join(', ');
  return { ...look, words, note: pending || (cell.stale ? 'stale' : look.note) };
}

/** What follows a problem's title over its column. */
export function weightText(weight: number, rule: RuleName): string {
  return weight === 1 || rules[rule].passFail ? '' : ` ×${weight}`;
}

/** A cell for a terminal. `?` counts what is pending. */
export function cellText(cell: Cell, rule: RuleName): string {
  const parts = rules[rule].look.cellWords(cell);
  if (cell.pending > 0) parts.push(`?${cell.pending}`);
  if (cell.stale) parts.push('stale');
  return parts.join(' ');
}

/** What stands under a team's name. */
export function teamNote({ status, organisation }: Row): string {
  return [status !== 'ranked' && status, organisation].filter(Boolean).join(' · ');
}

export function rankText({ rank, status }: Row): string {
  return status === 'disqualified' ? 'DQ' : String(rank ?? '–');
}
