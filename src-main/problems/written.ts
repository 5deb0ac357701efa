// What a program wrote, as its author wants it back: the whole output, and the figures on standard error.
import { type Dialogue, Entry, entryBytes } from '../../src-shared/replay/replay.ts';
import type { RunResult } from '../../src-shared/run.ts';
import { cutShortNote, type Ending } from '../judge/index.ts';
import { decodeText } from '../platform/index.ts';

const maxNames = 50;
const dataLine = /^[ \t]*\[DATA\][ \t]*([^\s=]{1,40})[ \t]*=[ \t]*(\S.{0,99})/gm;

/** The last value of each name. In a team, a later agent's takes the place of an earlier one's. */
export function dataOf(endings: readonly Pick<Ending, 'stderr'>[]): RunResult['data'] {
  const data = new Map<string, number | string>();
  for (const { stderr } of endings.filter(({ stderr }) => stderr.includes('[DATA]'))) {
    for (const [, name, text] of decodeText(stderr).matchAll(dataLine)) {
      if (data.has(name) || data.size < maxNames) data.set(name, Number.isFinite(+text) ? +text : text.trim());
    }
  }
  return data.size > 0 ? Object.fromEntries(data) : undefined;
}

/** The program's side of a dialogue. Null if it was too long to be recorded whole. */
export function linesSent(dialogue: Dialogue): Uint8Array | null {
  const lineFeed = Buffer.from('\n');
  const lines: Uint8Array[] = [];
  for (let at = 0; at < dialogue.count; at++) {
    if (dialogue.kinds[at] === Entry.program) lines.push(entryBytes(dialogue, at), lineFeed);
    else if (dialogue.kinds[at] === Entry.note && decodeText(entryBytes(dialogue, at)) === cutShortNote) return null;
  }
  return Buffer.concat(lines);
}
