import { type CsvError, parse } from 'csv-parse/sync';
import readExcelFile from 'read-excel-file/node';
import type { RosterSource } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import { openZip } from '../../platform/archive.ts';
import { readUserFile } from '../../platform/files.ts';
import { decodeTable } from './encoding.ts';
import { filledCells, findHeader, type TableRow, widestTopRow } from './header.ts';

export const maxRosterBytes = 4 * 1024 * 1024;
const maxSheetBytes = 32 * 1024 * 1024;

export interface Table {
  /** Without the empty ones. */
  rows: TableRow[];
  encoding: string | null;
  warnings: string[];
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

/** The separator that gives the header the most columns. */
function chooseSeparator(text: string, column: string | undefined): string {
  const tried = [noSeparator, '\t', ';', ',', '|'].map((separator) => {
    const rows = parseRows(text, separator, { limit: 200 });
    return { separator, header: findHeader(rows, column), widest: widestTopRow(rows) };
  });
  const width = (row: TableRow | undefined): number => row?.cells.length ?? 0;
  return tried.sort((a, b) => width(b.header) - width(a.header) || width(b.widest) - width(a.widest))[0].separator;
}

function readText(raw: string, column: string | undefined, pasted: boolean): TableRow[] {
  // eslint-disable-next-line no-control-regex -- the end-of-file mark of DOS editors
  const text = raw.replace(/^\ufeff+|\x1a\s*$/g, '').replace(/\r+\n|\r/g, '\n');
  if (text.includes('\0')) throw new UserError('The table is not text. Save it as CSV or xlsx.');
  const rows = parseRows(text, chooseSeparator(text, column));
  if (!pasted || column !== undefined || text.includes('\t') || findHeader(rows)) return rows;
  // A pasted list needs no header.
  return [{ line: 0, cells: ['name'] }, ...parseRows(text, noSeparator)];
}

async function readWorkbook(name: string, data: Buffer, column: string | undefined): Promise<Table> {
  const zip = await openZip({ name, data }, { maxBytes: maxSheetBytes, maxEntries: 1000 });
  try {
    // The workbook's reader has no limits, so each part is first shown to be no larger than it claims.
    for (const entry of zip.entries) await entry.read();
    if (zip.refused.length > 0) throw new UserError(`Cannot read ${name}. ${zip.refused[0].reason}`);
  } finally {
    zip.close();
  }
  const workbook = await readExcelFile(data, { parseNumber: (digits) => digits }).catch(() => {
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
  const [taken = sheets[0], ...others] = sheets.filter(({ rows }) => findHeader(rows, column));
  const warnings = others.map(
    ({ sheet }) => `Only the sheet "${taken.sheet}" is read, though "${sheet}" has names too.`,
  );
  return { rows: taken?.rows ?? [], encoding: null, warnings };
}

export async function readTable({ source, encoding, column }: RosterSource): Promise<Table> {
  if ('text' in source) {
    if (source.text.length > maxRosterBytes) throw new UserError(`The text is over ${formatBytes(maxRosterBytes)}.`);
    return { rows: readText(source.text, column, true), encoding: null, warnings: [] };
  }
  const data = readUserFile(source.path, maxRosterBytes);
  const magic = data.toString('hex', 0, 4);
  if (magic === '504b0304') return readWorkbook(source.path, data, column);
  if (magic === 'd0cf11e0') {
    throw new UserError(`${source.path} is an old or password-protected Excel file. Save it as plain xlsx or CSV.`);
  }
  const decoded = decodeTable(data, encoding);
  const guess = `The file does not say its encoding, and was read as ${decoded.encoding}. If a name looks wrong, choose another.`;
  return {
    rows: readText(decoded.text, column, false),
    encoding: decoded.encoding,
    warnings: decoded.guessed ? [guess] : [],
  };
}
