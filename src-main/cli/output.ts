import measure from 'fast-string-truncated-width';
import { escapeControls } from '../../src-shared/text.ts';
import { lastOf } from '../platform/index.ts';

/** The last two are what a shell reports for Ctrl+C and a closed pipe. A script must not take half a result for a pass. */
export const Exit = { done: 0, wanting: 1, unusable: 2, judgeFault: 3, interrupted: 130, cutOff: 141 } as const;

/** Text of several lines with its other control characters escaped, since it may quote a user or a program. */
export function safeLines(text: string): string {
  return text.split(/\r?\n/).map(escapeControls).join('\n');
}

export function print(text: string): void {
  process.stdout.write(`${safeLines(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`tiltyard: ${safeLines(message)}\n`);
}

/** In a terminal's columns, of which a Chinese sign takes two. A Mac's file names hold Korean signs in parts. */
const widthOf = (text: string): number => measure(text.normalize()).width;

/** Rows under a header, in columns. A title that starts with `>` has its column aligned right. */
export function formatTable(titles: readonly string[], rows: readonly (readonly string[])[]): string {
  const cells = [titles.map((title) => title.replace(/^>/, '')), ...rows.map((row) => row.map(escapeControls))];
  const widths = titles.map((_, column) => cells.reduce((width, row) => Math.max(width, widthOf(row[column])), 0));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - widthOf(cell));
    return titles[column].startsWith('>') ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Redraws one line of standard error, if that is a terminal. An empty text clears it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  const line = escapeControls(text);
  const { index } = measure(line, { limit: (process.stderr.columns || 80) - 1 });
  process.stderr.write(`\r\x1b[K${line.slice(0, index)}`);
}

/** One JSON document with `--json`, and else the text. */
export function report<Value>(options: { json?: boolean }, value: Value, text: (value: Value) => string): void {
  if (options.json) printJson(value);
  else print(text(value));
}

export const localTime = (moment: number): string => new Date(moment).toLocaleString('sv');

/** Sees long work through with a line of progress, and returns its last value. */
export function withProgress<Progress>(
  work: AsyncIterable<Progress>,
  line: (progress: Progress) => string,
): Promise<Progress> {
  return lastOf(work, (progress) => showProgress(line(progress))).finally(() => showProgress(''));
}
