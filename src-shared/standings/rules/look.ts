import { formatNumber, formatPoints } from '../../format.ts';
import { scoreUnit, verdictNames } from '../../run.ts';
import type { Cell, Row, Standings } from '../table.ts';

export interface CellLook {
  kind: 'solved' | 'partial' | 'failed' | 'pending';
  figure: string;
  note: string;
  /** The same in full, for a tooltip and a screen reader. */
  words: string;
  /** Of the problem's points, from 0 to 1, where a rule has points. */
  share?: number;
}

type Totals = Pick<Row, 'score' | 'penalty'>;

/** How a rule's table reads: in the window, on the site, in exports and in a terminal. */
export interface Look {
  /** The columns before the problems, the weightiest first. `name` is a terminal's title. */
  totals: { title: string; name: string; unit?: string; text(row: Totals): string }[];
  /** The same, for a sentence. */
  totalsInWords(row: Totals): string[];
  cell(cell: Cell, problem: Standings['problems'][number]): CellLook;
  /** A cell in a few characters. */
  cellWords(cell: Cell): string[];
  /** A problem's columns in a spreadsheet. Each title is the problem's id and the suffix. */
  sheetColumns: { suffix: string; value(cell: Cell): number | null }[];
}

export const sheetNumber = (score: number): number => Number(score.toFixed(4));

/** For any rule that adds points up. */
export const pointsLook: Look = {
  totals: [{ title: 'Points', name: 'score', text: ({ score }) => formatPoints(score) }],
  totalsInWords: ({ score }) => [`${formatPoints(score)} points`],
  cell({ solved, score, verdict, cost }, { weight, unit }) {
    const share = Math.min(1, score / (100 * weight || 1));
    if (verdict === null) return { kind: 'pending', figure: '?', note: '', words: 'no result yet', share };
    const mean = solved && cost !== null && unit && formatNumber(cost, cost < 100 ? 1 : 0);
    const note = !mean ? verdict : unit === scoreUnit ? `score ${mean}` : `${mean} ${unit}`;
    return {
      kind: solved ? 'solved' : score > 0 ? 'partial' : 'failed',
      figure: formatPoints(score),
      note,
      words: `${formatPoints(score)} points, ${verdictNames[verdict].toLowerCase()}${note === verdict ? '' : `, mean ${note}`}`,
      share,
    };
  },
  cellWords: ({ verdict, score, solved }) =>
    verdict === null ? [] : [formatPoints(score), ...(solved ? [] : [verdict])],
  sheetColumns: [{ suffix: '', value: ({ verdict, score }) => (verdict === null ? null : sheetNumber(score)) }],
};
