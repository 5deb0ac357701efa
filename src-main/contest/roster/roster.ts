import type { RosterPreview, RosterSource } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatNumber } from '../../../src-shared/format.ts';
import { isGarbled } from '../../../src-shared/text.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { blankTeam, changedTeam, checkedName, groupMaker, maxNameLength, oneLine } from '../setup/teams.ts';
import { columnsOf, findHeader, type RosterColumn, type TableRow, widestTopRow } from './header.ts';
import type { Table } from './table.ts';

/** The readers of CSV and xlsx are slow to load. */
const loadTable = async (source: RosterSource): Promise<Table> => (await import('./table.ts')).readTable(source);

const maxRosterRows = 20_000;
const maxRosterColumns = 500;

type RosterRow = RosterPreview['rows'][number];

const quoted = (titles: string[]): string => titles.map((title) => `"${title.slice(0, 40)}"`).join(', ');
const titlesOf = (row: TableRow | undefined): string[] => row?.cells.map(oneLine).filter(Boolean) ?? [];

/** Why the names' column is not clear, if it is not. */
function doubtAbout(rows: TableRow[], header: TableRow | undefined, chosen: string | undefined): string | null {
  if (rows.length === 0) return 'The table is empty.';
  if (!header) {
    const wanted = chosen === undefined ? '"name" or "team"' : `"${chosen}"`;
    const found = quoted(titlesOf(widestTopRow(rows)).slice(0, 12));
    return `No column is titled ${wanted}. The table starts with ${found}. Add that title, or choose the column.`;
  }
  const candidates = columnsOf(header, 'name', chosen).map((column) => header.cells[column]);
  if (candidates.length === 1) return null;
  return `Line ${header.line} has several columns that may hold the names: ${quoted(candidates)}. Choose or rename one.`;
}

function readRow(header: TableRow, { line, cells }: TableRow, chosen: string | undefined): RosterRow {
  const value = (meaning: RosterColumn): string =>
    oneLine(cells[columnsOf(header, meaning, chosen)[0]] ?? '')
      .normalize('NFC')
      .replaceAll('\u00a0', ' ');
  // Some programs write every number with a point.
  const id = value('id').replace(/^(\d+)\.0$/, '$1') || null;
  const groups = [value('group'), ...value('groups').split(/[|;,]/)].map(oneLine).filter(Boolean);
  const row = { line, name: value('name'), id, organisation: value('organisation'), groups };
  const faults = [
    row.name === '' && 'It has no name.',
    [row.name, ...groups].some(isGarbled) &&
      'Some of its letters cannot be read. Choose another encoding, or type it again.',
    [row.name, ...groups].some((name) => [...name].length > maxNameLength) &&
      `A name is over ${maxNameLength} characters.`,
    titlesOf({ line, cells }).join() === titlesOf(header).join() && 'It repeats the header.',
    cells.slice(header.cells.length).some(Boolean) &&
      'It has more cells than the header. Put a name with the separator in it in quotes.',
  ];
  const note = faults.find((fault) => fault !== false);
  return { ...row, action: note ? 'skipped' : 'new', note: note ?? '' };
}

/** Sets each row against the rows above it and the contest's teams. */
function placeRows(database: Database, rows: RosterRow[]): RosterRow[] {
  const names = new Map<string, number>();
  const ids = new Map<string, string>();
  return rows.map((row): RosterRow => {
    if (row.action === 'skipped') return row;
    const earlier = names.get(store.nameKey(row.name));
    if (earlier !== undefined) return { ...row, action: 'skipped', note: `It is a duplicate of line ${earlier}.` };
    names.set(store.nameKey(row.name), row.line);
    const [known] = store.teamsByName(database, row.name);
    if (known) {
      const note = row.id === null || row.id === known.id ? '' : `It keeps its id, ${known.id}.`;
      return { ...row, id: known.id, action: 'known', note };
    }
    if (row.id === null) return row;
    const holder = ids.get(row.id) ?? store.teamById(database, row.id)?.name;
    if (holder !== undefined)
      return { ...row, id: null, note: `The id ${row.id} belongs to "${holder}", so it gets another.` };
    ids.set(row.id, row.name);
    return row;
  });
}

function plan(database: Database, table: Table, chosen: string | undefined): RosterPreview {
  const { rows, encoding, warnings, groups } = table;
  if (groups && rows.length === 0) {
    const note = `This file names ${counted(groups.length, 'group')}. The teams are in teams.tsv.`;
    return { columns: [], nameColumn: null, encoding, rows: [], warnings: [note, ...warnings] };
  }
  if (rows.some(({ cells }) => cells.findLastIndex(Boolean) >= maxRosterColumns))
    throw new UserError(`A table has at most ${maxRosterColumns} columns. Copy the teams to a new one.`);
  const header = findHeader(rows, chosen);
  const columns = titlesOf(header ?? widestTopRow(rows));
  const doubt = doubtAbout(rows, header, chosen);
  if (!header || doubt) return { columns, nameColumn: null, encoding, rows: [], warnings: [doubt ?? '', ...warnings] };
  const body = rows.slice(rows.indexOf(header) + 1);
  if (body.length > maxRosterRows) throw new UserError(`A table has at most ${formatNumber(maxRosterRows)} teams.`);
  return {
    columns,
    nameColumn: oneLine(header.cells[columnsOf(header, 'name', chosen)[0]]),
    encoding,
    rows: placeRows(
      database,
      body.map((row) => readRow(header, row, chosen)),
    ),
    warnings: body.length > 0 ? warnings : ['The table has no rows under its header.', ...warnings],
  };
}

/** Where the names' column is not clear, it has no rows, and its first warning says why. */
export async function previewRoster(database: Database, source: RosterSource): Promise<RosterPreview> {
  const table = await loadTable(source);
  return database.read(() => plan(database, table, source.column));
}

export async function importRoster(database: Database, source: RosterSource): Promise<RosterPreview> {
  const table = await loadTable(source);
  return database.write(() => {
    const preview = plan(database, table, source.column);
    if (preview.rows.length === 0 && !table.groups) throw new UserError(`No team was added. ${preview.warnings[0]}`);
    for (const { id, name } of table.groups ?? []) {
      store.writeGroup(database, { id: checkedName(id, 'group'), name: checkedName(name, 'group') });
    }
    const taken = preview.rows.filter(({ action }) => action !== 'skipped');
    const groupIds = groupMaker(database);
    // Those that bring an id go first, so that no other is given it.
    for (const row of taken.toSorted((a, b) => Number(a.id === null) - Number(b.id === null))) {
      const id = row.id ?? store.freeId(database, 'teams');
      const known = store.teamById(database, id);
      const given = {
        organisation: row.organisation || undefined,
        groups: row.groups.length > 0 ? row.groups : undefined,
      };
      store.writeTeam(
        database,
        changedTeam(database, known ?? blankTeam(id), { ...given, name: known?.name ?? row.name }, groupIds),
      );
    }
    const added = taken.filter(({ action }) => action === 'new').length;
    const from = 'path' in source.source ? source.source.path : 'pasted text';
    store.audit(
      database,
      'roster',
      `Added ${counted(added, 'team')} from ${from}; ${taken.length - added} were known.`,
    );
    return preview;
  });
}
