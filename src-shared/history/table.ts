import { formatCost, formatRelative, type TextTable } from '../compare/tables.ts';
import { formatNumber } from '../format.ts';
import type { History } from './types.ts';

/** The figures of the history, a row for each version, for the terminal and the window alike. */
export function historyFigures({ versions, bands }: History): TextTable {
  const share = (relative: number | null): string => (relative === null ? '-' : formatRelative(relative));
  return {
    titles: ['>relative', ...bands.map((band) => `>${band}`), '>mean', '>tests', '>failed', '>best on'],
    rows: versions.map((row) => [
      row.unranked ?? share(row.relative),
      ...row.bands.map(share),
      formatCost(row.meanCost),
      [...new Set([row.counted, row.tests])].map((count) => formatNumber(count)).join(' of '),
      formatNumber(row.failed),
      formatNumber(row.bests),
    ]),
  };
}
