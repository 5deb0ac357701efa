import { formatBytes } from '../../../../src-shared/format.ts';
import { escapeHtml } from '../../../../src-shared/page.ts';
import { type BlobSource, decodeText, partsOf } from '../../../platform/index.ts';

const shownBytes = 8 * 1024;

/** A sample's content, or as much of it as is shown. */
export type Content = { length: number; subarray(start: number, end: number): Uint8Array };

export function storedSample(hash: string, blobs: BlobSource): Content {
  let [start, length] = [Buffer.alloc(0), 0];
  for (const part of partsOf(blobs, hash)) {
    if (length < shownBytes) start = Buffer.concat([start, part.subarray(0, shownBytes)]);
    length += part.length;
  }
  return { length, subarray: (from, to) => start.subarray(from, to) };
}

function shown(content: Content): string {
  const text = decodeText(content.subarray(0, shownBytes)).replaceAll('\r\n', '\n').replace(/\n+$/, '');
  return content.length > shownBytes ? `${text}\n… (${formatBytes(content.length)} in all)` : text;
}

/** On one line, since an empty one would end a block of HTML in Markdown. */
export const preformatted = (text: string): string => `<pre>${escapeHtml(text).replaceAll('\n', '&#10;')}</pre>`;

const cell = (text: string): string => `<td valign="top">${text && preformatted(text)}</td>`;
const table = (left: string, right: string, rows: string[]): string =>
  `<table data-sample><tr><th>${left}</th><th>${right}</th></tr>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`;

export function plainSample(number: number, input: Content, output: Content | null): string {
  return table(`Sample input ${number}`, `Sample output ${number}`, [
    cell(shown(input)) + cell(output ? shown(output) : ''),
  ]);
}

/** Lines that start with < are the judge's, those with > the submission's, and --- parts two passes. */
export function interactionSample(number: number, content: Content): string {
  const turns: { mark: string; lines: string[] }[] = [];
  for (const line of shown(content).split('\n')) {
    const mark = /^(<|>|---)/.exec(line)?.[0] ?? '';
    if (turns.length === 0 || (mark && mark !== turns.at(-1)?.mark)) turns.push({ mark, lines: [] });
    turns.at(-1)?.lines.push(line.slice(mark.length));
  }
  const rows = turns.map(({ mark, lines }) => {
    if (mark === '---') return '<th colspan="2">Next pass</th>';
    return mark === '>' ? cell('') + cell(lines.join('\n')) : cell(lines.join('\n')) + cell('');
  });
  return table(`Sample ${number}: you read`, 'You write', rows);
}

/** Puts the samples where the text asks for them, and the rest at its end. */
export function placeSamples(text: string, samples: readonly string[]): string {
  const left = [...samples];
  const take = (count: number): string => `\n\n${left.splice(0, count).join('\n\n')}\n\n`;
  const placed = text.replace(/\{\{(nextsample|remainingsamples)\}\}/g, (_, name) =>
    take(name === 'nextsample' ? 1 : left.length),
  );
  return placed + take(left.length);
}
