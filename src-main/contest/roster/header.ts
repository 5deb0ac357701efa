import type { RosterSource } from '../../../src-shared/contract/contest-teams.ts';
import { type Meaning, meaningOf, titleKey } from './titles.ts';

export interface TableRow {
  /** Where it starts in the file, from 1. */
  line: number;
  cells: string[];
}

/** What the user has said about the columns. */
export type ColumnChoice = Pick<RosterSource, 'column' | 'surname' | 'header'>;

/** A title and notes may stand above the header, but no more rows than this. */
const rowsSearched = 30;

export function columnsOf({ cells }: TableRow, ...meanings: Meaning[]): number[] {
  return cells.flatMap((cell, column) => (meanings.includes(meaningOf(cell) as Meaning) ? column : []));
}

/** Those with this title. The columns of a table without a header, whose own is in line 0, also go by their numbers. */
function columnsCalled({ line, cells }: TableRow, title: string): number[] {
  const key = titleKey(title);
  return cells.flatMap((cell, column) =>
    cell.trim() !== '' && (titleKey(cell) === key || (line === 0 && key === `${column + 1}`)) ? column : [],
  );
}

/** Each way to read the names under this header, as the columns to join. It is clear if there is just one. */
export function namings(row: TableRow, { column, surname }: ColumnChoice = {}): number[][] {
  const [first, last] = [columnsOf(row, 'firstName', 'shortFirstName'), columnsOf(row, 'surname', 'shortSurname')];
  const [teams, names, full] = [columnsOf(row, 'team'), columnsOf(row, 'name'), columnsOf(row, 'fullName')];
  const alone = (columns: number[]): number[][] => columns.map((one) => [one]);
  if (column !== undefined || surname) {
    const starts = column === undefined ? [...first, ...names] : columnsCalled(row, column);
    if (!surname) return alone(starts);
    return starts.flatMap((start) => columnsCalled(row, surname).map((end) => [...new Set([start, end])]));
  }
  const plain = names.filter((name) => titleKey(row.cells[name]) === 'name');
  if (teams.length > 0) return alone([...teams, ...plain].sort((a, b) => a - b));
  if (first.length > 0 && last.length > 0) {
    return plain.length > 0 ? alone(plain) : first.map((start) => [start, ...last]);
  }
  if (full.length > 0 && names.length === 0) return alone(full);
  if (names.length > 0) return (plain.length > 0 ? plain : names).map((name) => [...first, name, ...last]);
  return alone(columnsOf(row, 'firstName', 'surname'));
}

/** Of the rows near the top that have a column for names, the first with the most titles that mean something. */
export function findHeader(rows: readonly TableRow[], choice: ColumnChoice = {}): TableRow | undefined {
  if (choice.header === false) return undefined;
  const known = (row: TableRow): number => new Set(row.cells.map(meaningOf).filter(Boolean)).size;
  return rows
    .slice(0, rowsSearched)
    .filter((row) => namings(row, choice).length > 0)
    .sort((a, b) => known(b) - known(a))[0];
}

export const filledCells = (row: TableRow): number => row.cells.filter((cell) => cell.trim() !== '').length;

/** What is most likely the header, where no title is known. */
export function widestTopRow(rows: readonly TableRow[]): TableRow | undefined {
  return rows.slice(0, rowsSearched).sort((a, b) => filledCells(b) - filledCells(a))[0];
}

/** For a table without a header: one that numbers its columns, and what they seem to hold. */
export function guessColumns(rows: readonly TableRow[]): { header: TableRow; name: number[]; group?: number } {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 1);
  const samples = Array.from({ length: width }, (_, column) =>
    rows.slice(0, 200).flatMap(({ cells }) => cells[column]?.slice(0, 200) || []),
  );
  const mostly = (cells: string[], pattern: RegExp): boolean =>
    cells.filter((cell) => pattern.test(cell)).length > cells.length / 2;
  const classLike = /^\d{1,2}[ ./-]?\p{L}$/u;
  const first = Math.max(
    0,
    samples.findIndex((cells) => mostly(cells, /^[^@]*\p{L}[^@]*$/u) && !mostly(cells, classLike)),
  );
  // Half a name is mostly one word. A column that is the same for many is rather a school.
  const [own, next = []] = samples.slice(first);
  const isHalf = (cells: string[]): boolean => mostly(cells, /^[\p{L}\p{M}'’-]+$/u);
  const joins = isHalf(own) && isHalf(next) && (next.length < 3 || new Set(next).size > next.length / 2);
  const group = samples.findIndex((cells) => mostly(cells, classLike));
  return {
    header: { line: 0, cells: samples.map((_, column) => `Column ${column + 1}`) },
    name: joins ? [first, first + 1] : [first],
    group: group < 0 ? undefined : group,
  };
}
