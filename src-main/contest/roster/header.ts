export interface TableRow {
  /** Where it starts in the file, from 1. */
  line: number;
  cells: string[];
}

const titles = {
  name: ['name', 'team', 'teamname'],
  id: ['id', 'teamid', 'externalid'],
  organisation: ['organisation', 'organization', 'school', 'institution', 'university', 'affiliation'],
  group: ['group', 'class', 'category', 'division'],
  groups: ['groups'],
};

export type RosterColumn = keyof typeof titles;

/** A title and notes may stand above the header, but no more rows than this. */
const rowsSearched = 30;

const titleKey = (title: string): string =>
  title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The columns whose titles name this one. `chosen` is the user's own title for the names. */
export function columnsOf({ cells }: TableRow, meaning: RosterColumn, chosen?: string): number[] {
  const wanted = meaning === 'name' && chosen !== undefined ? [titleKey(chosen)] : titles[meaning];
  return cells.flatMap((cell, column) => (cell.trim() !== '' && wanted.includes(titleKey(cell)) ? [column] : []));
}

/** Of the rows near the top that have a column for names, the first with the most titles that mean something. */
export function findHeader(rows: readonly TableRow[], chosen?: string): TableRow | undefined {
  const known = (row: TableRow): number =>
    (Object.keys(titles) as RosterColumn[]).filter((meaning) => columnsOf(row, meaning, chosen).length > 0).length;
  return rows
    .slice(0, rowsSearched)
    .filter((row) => columnsOf(row, 'name', chosen).length > 0)
    .sort((a, b) => known(b) - known(a))[0];
}

export const filledCells = (row: TableRow): number => row.cells.filter((cell) => cell.trim() !== '').length;

/** What is most likely the header, where no title is known. */
export function widestTopRow(rows: readonly TableRow[]): TableRow | undefined {
  return rows.slice(0, rowsSearched).sort((a, b) => filledCells(b) - filledCells(a))[0];
}
