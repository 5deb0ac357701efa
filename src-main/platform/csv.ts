import { stringify } from 'csv-stringify/sync';

/** CSV for a spreadsheet. Text that it would take for a formula gets an apostrophe in front. */
export function csvText(rows: (string | number | null)[][]): string {
  // Some spreadsheets also split at semicolons and tabs, which would set a formula free.
  return stringify(rows, { escape_formulas: true, quoted_match: /[;\t]/ });
}
