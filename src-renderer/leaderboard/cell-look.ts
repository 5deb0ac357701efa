import { counted, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { verdictNames } from '../../src-shared/run.ts';
import { minuteMs } from '../../src-shared/standings/clock.ts';
import type { RuleName } from '../../src-shared/standings/facts.ts';
import type { Cell } from '../../src-shared/standings/table.ts';

export interface CellLook {
  kind: 'solved' | 'partial' | 'failed' | 'pending';
  figure: string;
  note: string;
  /** The same in full, for a tooltip and a screen reader. */
  words: string;
}

function underIcpc({ solved, attempts, time, pending }: Cell): CellLook {
  const tries = counted(attempts, 'try', 'tries');
  const minute = Math.floor((time ?? 0) / minuteMs);
  if (solved)
    return { kind: 'solved', figure: formatNumber(minute), note: tries, words: `solved in minute ${minute}, ${tries}` };
  return {
    kind: pending > 0 ? 'pending' : 'failed',
    figure: pending > 0 ? '?' : '✕',
    note: tries,
    words: `not solved, ${tries}`,
  };
}

function underPoints({ solved, score, verdict, cost }: Cell): CellLook {
  if (verdict === null) return { kind: 'pending', figure: '?', note: '', words: 'no result yet' };
  const note = solved && cost !== null ? `cost ${formatNumber(cost, cost < 100 ? 1 : 0)}` : verdict;
  return {
    kind: solved ? 'solved' : score > 0 ? 'partial' : 'failed',
    figure: formatPoints(score),
    note,
    words: `${formatPoints(score)} points, ${verdictNames[verdict].toLowerCase()}${note === verdict ? '' : `, mean ${note}`}`,
  };
}

/** Null for a problem that the team has not tried. */
export function cellLook(cell: Cell, rule: RuleName): CellLook | null {
  if (cell.submission === null && cell.attempts + cell.pending === 0) return null;
  const look = rule === 'icpc' ? underIcpc(cell) : underPoints(cell);
  const pending = cell.pending > 0 && `${cell.pending} pending`;
  const words = [look.words, cell.first && 'first to solve', pending, cell.stale && 'stale'].filter(Boolean).join(', ');
  return { ...look, words, note: pending || (cell.stale ? 'stale' : look.note) };
}
