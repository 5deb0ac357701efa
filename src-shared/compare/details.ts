import { formatNumber } from '../format.ts';
import { logRatio } from './interval.ts';
import { Pair, type PairFigures } from './pair.ts';
import { lowerIsBetter, valueOf, type Comparison, type Row } from './types.ts';

/** The places of two entrants. */
export type Sides = readonly [a: number, b: number];

export interface Band extends PairFigures {
  /** The parameter's values in it: "21 to 41". */
  range: string;
}

const bandCount = 4;

/** Cuts things into bands of about as many, from low values to high. Equal values stay together. */
export function bandsOf<Item>(
  items: readonly Item[],
  figureOf: (item: Item) => number,
): { range: string; items: Item[] }[] {
  const sorted = items.toSorted((one, other) => figureOf(one) - figureOf(other));
  const valueAt = (index: number): number => figureOf(sorted[index]);
  const bands: { range: string; items: Item[] }[] = [];
  for (let start = 0, end; start < sorted.length; start = end) {
    end = start + Math.ceil((sorted.length - start) / (bandCount - bands.length));
    while (end < sorted.length && valueAt(end) === valueAt(end - 1)) end++;
    const ends = new Set([valueAt(start), valueAt(end - 1)].map((value) => formatNumber(value, 2)));
    bands.push({ range: [...ends].join(' to '), items: sorted.slice(start, end) });
  }
  return bands;
}

/** The pair's figures for low to high values of one parameter. */
export function breakdown({ setup, rows }: Comparison, [a, b]: Sides, parameter: string): Band[] {
  return bandsOf(rows, (row) => row.parameters[parameter]).map(({ range, items }) => {
    // A band is a hint at where to look, and ends nothing, so it gets the plain interval.
    const pair = new Pair({ ...setup, sequential: false }, a, b);
    for (const row of items) pair.add(row.runs);
    return { range, ...pair.figures() };
  });
}

export interface Difference {
  row: Row;
  /** b over a, or null if one of them failed. */
  ratio: number | null;
  better: 'a' | 'b';
}

/** The tests on which the two differ most. Those that only one of them won come first. */
export function greatestDifferences({ setup, rows }: Comparison, sides: Sides, count: number): Difference[] {
  const differences = rows.flatMap((row): (Difference & { size: number })[] => {
    const [a, b] = sides.map((side) => row.runs[side]);
    if (a.verdict === 'JE' || b.verdict === 'JE') return [];
    if ((a.verdict === 'AC') !== (b.verdict === 'AC')) {
      return [{ row, ratio: null, better: a.verdict === 'AC' ? 'a' : 'b', size: Number.MAX_VALUE }];
    }
    const change = logRatio(valueOf(a, setup.metric) ?? 0, valueOf(b, setup.metric) ?? 0);
    const better = change < 0 === lowerIsBetter(setup) ? 'b' : 'a';
    return change === 0 ? [] : [{ row, ratio: Math.exp(change), better, size: Math.abs(change) }];
  });
  return differences.sort((one, other) => other.size - one.size).slice(0, count);
}

/** The pair's figures as they stood after each test, or after evenly spaced ones if there are many. */
export function course({ setup, rows }: Comparison, [a, b]: Sides, points = 200): (PairFigures & { tests: number })[] {
  const pair = new Pair(setup, a, b);
  const stride = Math.ceil(rows.length / points);
  return rows.flatMap((row, index) => {
    pair.add(row.runs);
    return (rows.length - 1 - index) % stride === 0 ? [{ tests: index + 1, ...pair.figures() }] : [];
  });
}
