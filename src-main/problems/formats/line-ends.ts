// Tests that were saved on Windows, made to read like any other as they are stored.
import { buffer } from 'node:stream/consumers';
import { cleanSource } from '../../judge/index.ts';
import type { Filter } from './tree.ts';

const [cr, lf, endOfFile] = [13, 10, 26];
const letter = Buffer.from('x');

/** Applies to a text of any size what `clean` would make of the whole. Binary data stays as it is. */
const inParts = (clean: (data: Buffer) => Uint8Array): Filter =>
  async function* (read) {
    let [start, hasCr, hasNul] = ['', false, false];
    for await (const part of read()) {
      start ||= part.toString('latin1', 0, 3);
      hasCr ||= part.includes(cr);
      if ((hasNul = part.includes(0))) break;
    }
    if (/^(\xff\xfe|\xfe\xff)/.test(start)) return yield Buffer.from(clean(await buffer(read())));
    if (hasNul || !(hasCr || start >= '\xef')) return yield* read();
    // After a letter, nothing passes for a byte order mark.
    let [rest, skipped] = [Buffer.alloc(0), 0];
    for await (const part of read()) {
      const text = Buffer.concat([rest, part]);
      let end = text.length;
      while (end > skipped && end > text.length - 1024 && [cr, endOfFile].includes(text[end - 1])) end--;
      yield Buffer.from(clean(text.subarray(0, end))).subarray(skipped);
      [rest, skipped] = [Buffer.concat([letter, text.subarray(end)]), 1];
    }
    yield Buffer.from(clean(rest)).subarray(skipped);
  };

function dropCrBeforeLf(content: Buffer): Buffer {
  let length = 0;
  const clean = Buffer.allocUnsafe(content.length);
  for (let at = 0; at < content.length; at++)
    if (content[at] !== cr || content[at + 1] !== lf) clean[length++] = content[at];
  return clean.subarray(0, length);
}

/** CRLF becomes LF, and nothing else changes. */
export const withoutCrlf: Filter = (read) => inParts((data) => (data.includes(0) ? data : dropCrBeforeLf(data)))(read);

/** Any line ends become LF, UTF-16 becomes UTF-8, and a byte order mark goes. */
export const asPlainText: Filter = (read) => inParts(cleanSource)(read);
