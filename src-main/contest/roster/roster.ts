import type { RosterPreview, RosterSource } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatNumber } from '../../../src-shared/format.ts';
import { isGarbled } from '../../../src-shared/text.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { blankTeam, changedTeam, checkedName, groupMaker, maxNameLength, oneLine } from '../setup/teams.ts';
import {
  type ColumnChoice,
  columnsOf,
  filledCells,
  findHeader,
  guessColumns,
  namings,
  type TableRow,
  widestTopRow,
} from './header.ts';
import type { Table } from './table.ts';

/** The readers of CSV and xlsx are slow to load. */
const loadTable = async (source: RosterSource): Promise<Table> => (await import('./table.ts')).readTable(source);

const maxRosterRows = 20_000;
const maxRosterColumns = 500;

type RosterRow = RosterPreview['rows'][number];

const clipped = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
const quoted = (titles: string[]): string => titles.map((title) => `"${clipped(title)}"`).join(', ');
const titlesOf = (row: TableRow | undefined): string[] => row?.cells.map(oneLine).filter(Boolean) ?? [];

/** Why the names' columns are not clear, if they are not. */
function doubtAbout(header: TableRow | undefined, found: number[][], titles: string[], choice: ColumnChoice): string {
  if (!header || found.length === 0) {
    const wanted = [choice.column ?? [], choice.surname || []].flat();
    const title = wanted.length > 0 ? quoted(wanted).replace('", "', '" beside "') : '"name" or "team"';
    return `No column is titled ${title}. The table starts with ${quoted(titles.slice(0, 12))}. Add that title, choose the column, or say that there is no header.`;
  }
  const candidates = [...new Set(found.flat())].map((column) => header.cells[column]);
  return `Line ${header.line} has several columns that may hold the names: ${quoted(candidates)}. Choose or rename one.`;
}

/** The first name comes first, except in the scripts that put the surname first, and no space after it. */
function joinedName(parts: string[], general: number): string {
  // A column that is only titled "Name" may hold the whole of it already.
  const whole = parts[general];
  if (
    whole?.includes(' ') &&
    parts.every((part) => ` ${whole.replace(',', '')} `.includes(` ${part.replace(',', '')} `))
  )
    return whole;
  const isEastAsian = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]+$/u.test(parts.join(''));
  return isEastAsian ? parts.toReversed().join('') : parts.filter(Boolean).join(' ');
}

/** Some programs write a whole number as 9.0, 9,0 or 9.00E+00. An exponent that has swallowed digits is left alone. */
function wholeNumber(text: string): string {
  const [, whole, decimals = '', exponent = '0'] = /^(\d+)[.,](\d+)(?:E\+?(\d+))?$/i.exec(text) ?? [];
  const shift = Number(exponent);
  return whole && shift <= decimals.length && !/[1-9]/.test(decimals.slice(shift))
    ? whole + decimals.slice(0, shift)
    : text;
}

function rowReader(
  header: TableRow,
  name: number[],
  group = columnsOf(header, 'group')[0],
): (row: TableRow) => RosterRow {
  const [id, organisation, several] = (['id', 'organisation', 'groups'] as const).map((of) => columnsOf(header, of)[0]);
  const general = name.indexOf(columnsOf(header, 'name')[0]);
  const titles = titlesOf(header).join();
  return ({ line, cells }) => {
    const text = (column: number): string =>
      oneLine(cells[column] ?? '')
        .normalize('NFC')
        .replaceAll('\u00a0', ' ');
    const groups = [text(group), ...text(several).split(/[|;,]/)].map(oneLine).filter(Boolean).map(wholeNumber);
    const row = {
      line,
      name: joinedName(name.map(text), general),
      id: wholeNumber(text(id)) || null,
      organisation: wholeNumber(text(organisation)),
      groups,
    };
    const faults = [
      row.name === '' && 'It has no name.',
      [row.name, ...groups].some(isGarbled) &&
        'Some of its letters cannot be read. Choose another encoding, or type it again.',
      [row.name, ...groups].some((name) => [...name].length > maxNameLength) &&
        `A name is over ${maxNameLength} characters.`,
      titlesOf({ line, cells }).join() === titles && 'It repeats the header.',
      cells.slice(header.cells.length).some(Boolean) &&
        'It has more cells than the header. Put a name with the separator in it in quotes.',
    ];
    const note = faults.find((fault) => fault !== false);
    if (!note) return { ...row, action: 'new', note: '' };
    const short = (words: string): string => clipped(words, maxNameLength);
    return { ...row, name: short(row.name), groups: groups.map(short), action: 'skipped', note };
  };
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
      const note = row.id === null || row.id === known.id ? '' : `It keeps its id, ${clipped(known.id)}.`;
      return { ...row, id: known.id, action: 'known', note };
    }
    if (row.id === null) return row;
    const holder = ids.get(row.id) ?? store.teamById(database, row.id)?.name;
    if (holder !== undefined)
      return { ...row, id: null, note: `The id ${clipped(row.id)} belongs to "${holder}", so it gets another.` };
    ids.set(row.id, row.name);
    return row;
  });
}

function plan(database: Database, table: Table, choice: RosterSource): RosterPreview {
  const { rows, encoding, warnings, groups } = table;
  const nothing = { columns: [], nameColumn: null, surnameColumn: null, header: true, encoding, rows: [] };
  if (rows.length === 0) {
    const note = groups && `This file names ${counted(groups.length, 'group')}. The teams are in teams.tsv.`;
    return { ...nothing, warnings: [note ?? 'The table is empty.', ...warnings] };
  }
  if (rows.some(({ cells }) => cells.findLastIndex(Boolean) >= maxRosterColumns))
    throw new UserError(`A table has at most ${maxRosterColumns} columns. Copy the teams to a new one.`);
  const titled = findHeader(rows, choice);
  const hasHeader = choice.header ?? (titled !== undefined || 'path' in choice.source);
  const guess = hasHeader ? undefined : guessColumns(rows);
  const header = guess?.header ?? titled;
  const columns = titlesOf(header ?? widestTopRow(rows));
  const isGuess = guess !== undefined && choice.column === undefined && !choice.surname;
  const found = isGuess ? [guess.name] : header ? namings(header, choice) : [];
  if (!header || found.length !== 1) {
    return {
      ...nothing,
      columns,
      header: hasHeader,
      warnings: [doubtAbout(header, found, columns, choice), ...warnings],
    };
  }
  const start = rows.indexOf(header) + 1;
  const body = rows.slice(start);
  if (body.length > maxRosterRows) throw new UserError(`A table has at most ${formatNumber(maxRosterRows)} teams.`);
  const read = body.map(rowReader(header, found[0], guess?.group));
  // Among words, "2.0" is a name. Among numbers, it is the seat or team 2.
  if (read.every(({ name }) => /^\d*$/.test(wholeNumber(name))))
    for (const row of read) row.name = wholeNumber(row.name);
  const titles = found[0].map((column) => oneLine(header.cells[column]));
  const lost = rows.slice(0, start).find((row) => row !== header && filledCells(row) >= Math.max(2, columns.length));
  const notes = [
    body.length === 0 && 'The table has no rows under its header.',
    lost && `Line ${lost.line} is not read, as it stands above the header in line ${header.line}.`,
    isGuess &&
      columns.length > 1 &&
      `There is no header, so every row is a team, and its name is taken from ${titles.join(' and ').toLowerCase()}.`,
  ];
  return {
    columns,
    nameColumn: titles[0],
    surnameColumn: titles[1] ?? null,
    header: hasHeader,
    encoding,
    rows: placeRows(database, read),
    warnings: [...notes.filter((note) => typeof note === 'string'), ...warnings],
  };
}

/** Where the names' column is not clear, it has no rows, and its first warning says why. */
export async function previewRoster(database: Database, source: RosterSource): Promise<RosterPreview> {
  const table = await loadTable(source);
  return database.read(() => plan(database, table, source));
}

export async function importRoster(database: Database, source: RosterSource): Promise<RosterPreview> {
  const table = await loadTable(source);
  return database.write(() => {
    const preview = plan(database, table, source);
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
