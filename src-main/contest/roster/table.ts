import { type CsvError, parse } from 'csv-parse/sync';
import { zipSync } from 'fflate';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import readExcelFile from 'read-excel-file/node';
import type { RosterSource } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import type { Group } from '../../../src-shared/standings/facts.ts';
import { withLineFeeds } from '../../../src-shared/text.ts';
import { encodingOf, openZip, readUserFile } from '../../platform/index.ts';
import { type ColumnChoice, filledCells, findHeader, type TableRow, widestTopRow } from './header.ts';
import { type IcpcTable, readIcpcTable } from './icpc-table.ts';

const maxRosterBytes = 4 * 1024 * 1024;
const maxSheetBytes = 32 * 1024 * 1024;
const maxSheetCells = 2_000_000;

export interface Table {
  /** Without the empty ones. */
  rows: TableRow[];
  encoding: string | null;
  warnings: string[];
  /** Those of a groups.tsv. */
  groups?: Group[];
}

/** A table of one column is parsed with a separator that no text holds, so that its names may hold any other. */
const noSeparator = '\0';

function parseRows(text: string, delimiter: string, { quoted = true, limit = -1 } = {}): TableRow[] {
  const rows: TableRow[] = [];
  let line = 1;
  const keep = (cells: string[], { lines }: { lines: number }): null => {
    rows.push({ line, cells: cells.map((cell) => cell.trim()) });
    line = lines + 1;
    return null;
  };
  try {
    const options = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n', to_line: limit };
    parse(text, { ...options, delimiter, ltrim: delimiter !== '\t', quote: quoted && '"', on_record: keep });
  } catch (error) {
    if ((error as CsvError).code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    // Text that is typed, or separated by tabs, often has no quoting at all.
    if (limit > 0 || [noSeparator, '\t'].includes(delimiter))
      return parseRows(text, delimiter, { quoted: false, limit });
    throw new UserError(`Line ${line} of the table opens a quote that is never closed. Close it, or remove it.`);
  }
  return rows.filter((row) => filledCells(row) > 0);
}

/** Without a header, a separator must be in every row alike. "Klein, Anna" is one name. */
function separatorWithoutHeader(text: string): string {
  if (/\S\t/.test(text)) return '\t';
  const isRegular = (separator: string): boolean => {
    const widths = new Set(parseRows(text, separator, { limit: 200 }).map(({ cells }) => cells.length));
    return widths.size === 1 && !widths.has(1);
  };
  return [';', '|', ...(/,\S/.test(text) ? [','] : [])].find(isRegular) ?? noSeparator;
}

/** The separator that gives the header the most columns. A pasted list needs no header. */
function chooseSeparator(text: string, choice: ColumnChoice, pasted: boolean): string {
  const tried = [noSeparator, '\t', ';', ',', '|'].map((separator) => {
    const rows = parseRows(text, separator, { limit: 200 });
    const header = findHeader(rows, choice);
    return { separator, header, widest: header ?? widestTopRow(rows) };
  });
  if (!(choice.header ?? (!pasted || tried.some(({ header }) => header)))) return separatorWithoutHeader(text);
  const width = (row: TableRow | undefined): number => row?.cells.length ?? 0;
  return tried.sort((a, b) => width(b.header) - width(a.header) || width(b.widest) - width(a.widest))[0].separator;
}

function readText(raw: string, choice: ColumnChoice, pasted: boolean): TableRow[] {
  const lines = withLineFeeds(raw.replace(/^\ufeff+/, ''));
  // A table that was copied from a chat or a wiki brings its code fence along.
  const text = lines.replace(/^```\w*$/gm, '');
  if (text.includes('\0')) throw new UserError('The table is not text. Save it as CSV or xlsx.');
  return parseRows(text, chooseSeparator(text, choice, pasted));
}

/** As a spreadsheet shows it, to 15 digits: its file may say 9.0, 2.0231234E7 or 10.199999999999999. */
function shownNumber(stored: string): string {
  const number = Number(Number(stored).toPrecision(15));
  return /^\d+$/.test(stored) || !Number.isFinite(number) ? stored : String(number);
}

/** A sheet is read as a full rectangle, so one stray value in a far corner would take all memory. */
function checkExtent(name: string, xml: string): void {
  let [rows, columns] = [1, 1];
  for (const [, letters, row] of xml.matchAll(/ r=["']([A-Z]*)(\d+)["'][^<>]{0,500}(?<!\/)><(?:\w+:)?(?:v|is|f)\b/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0),
    );
    if (rows * columns > maxSheetCells) {
      throw new UserError(`${name} has values as far out as ${letters}${row}. Copy the teams to a new sheet.`);
    }
  }
}

/** The workbook's reader has no limits of its own, so it is given only what ours has unpacked. */
async function repacked(name: string, data: Buffer): Promise<Buffer> {
  const zip = await openZip({ name, data }, { maxBytes: maxSheetBytes, maxEntries: 1000 });
  try {
    if (zip.refused.length > 0) throw new UserError(`Cannot read ${name}. ${zip.refused[0].reason}`);
    const parts: [string, Uint8Array][] = [];
    for (const { path, read } of zip.entries) {
      const part = await read();
      if (path.endsWith('.xml')) checkExtent(name, part.toString('latin1'));
      parts.push([path, part]);
    }
    return Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
  } finally {
    zip.close();
  }
}

async function readWorkbook(name: string, data: Buffer, choice: ColumnChoice): Promise<Table> {
  const workbook = await readExcelFile(await repacked(name, data), { parseNumber: shownNumber }).catch(() => {
    throw new UserError(`${name} is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV.`);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '');
  const sheets = workbook.map(({ sheet, data: rows }) => ({
    sheet,
    rows: rows
      .map((cells, index) => ({ line: index + 1, cells: cells.map(textOf) }))
      .filter((row) => filledCells(row) > 0),
  }));
  const [taken = sheets[0], ...others] = sheets.filter(({ rows }) => findHeader(rows, choice));
  const warnings = others.map(
    ({ sheet }) => `Only the sheet "${taken.sheet}" is read, though "${sheet}" has names too.`,
  );
  return { rows: taken?.rows ?? [], encoding: null, warnings };
}

/** A teams.tsv names its groups by their ids, and a groups.tsv beside it has their names. */
async function fromIcpcTable(
  { teams, groups }: IcpcTable,
  path?: string,
  chosen?: string,
): Promise<Pick<Table, 'rows' | 'groups'>> {
  if (groups.length > 0) return { rows: [], groups };
  const beside = path && join(dirname(path), 'groups.tsv');
  const data = beside && existsSync(beside) && readUserFile(beside, maxRosterBytes);
  const named = data && readIcpcTable((await encodingOf(data, chosen)).decode(data));
  const rows = teams.map(({ line, id, name, group, organisation }) => ({
    line,
    cells: [id, name, group, organisation],
  }));
  return {
    rows: [{ line: 1, cells: ['id', 'name', 'group', 'organisation'] }, ...rows],
    groups: named ? named.groups : undefined,
  };
}

async function readAnyText(
  text: string,
  choice: ColumnChoice,
  path?: string,
  chosen?: string,
): Promise<Pick<Table, 'rows' | 'groups'>> {
  const icpc = readIcpcTable(text);
  return icpc ? fromIcpcTable(icpc, path, chosen) : { rows: readText(text, choice, path === undefined) };
}

export async function readTable({ source, encoding, ...choice }: RosterSource): Promise<Table> {
  if ('text' in source) {
    if (source.text.length > maxRosterBytes) throw new UserError(`The text is over ${formatBytes(maxRosterBytes)}.`);
    return { ...(await readAnyText(source.text, choice)), encoding: null, warnings: [] };
  }
  const data = readUserFile(source.path, maxRosterBytes);
  const magic = data.toString('hex', 0, 4);
  if (magic === '504b0304') return readWorkbook(source.path, data, choice);
  if (magic === 'd0cf11e0') {
    throw new UserError(`${source.path} is an old or password-protected Excel file. Save it as plain xlsx or CSV.`);
  }
  const { name, guessed, decode } = await encodingOf(data, encoding);
  const text = decode(data);
  const samples = [...new Set(text.slice(0, 65_536).match(/\p{L}{0,20}\P{ASCII}\p{L}{0,20}/gu))].slice(0, 5).join(', ');
  const guess = `The file does not say its encoding, and was read as ${name}: ${samples}. If a name looks wrong, choose another.`;
  return {
    ...(await readAnyText(text, choice, source.path, encoding)),
    encoding: name,
    warnings: guessed ? [guess] : [],
  };
}
