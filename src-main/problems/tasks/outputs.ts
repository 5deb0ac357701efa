// What a replay shows of a batch run that was not simply right: its output beside the answer.
import { statSync } from 'node:fs';
import type { Excerpt, Outputs } from '../../../src-shared/replay/replay.ts';
import { decodeText } from '../../platform/index.ts';
import type { Span } from './compare-output.ts';
import { readLeft } from './files.ts';
import type { Decision, Paths } from './protocols.ts';

const kept = { before: 1024, marked: 256, after: 4096 };

/** The part of a file around a span, or its start. */
function excerptOf(path: string, [start, end]: Span = [0, 0]): Excerpt {
  const from = Math.max(0, start - kept.before);
  const marked = Math.min(end - start, kept.marked);
  const bytes = readLeft(path, start - from + marked + kept.after, from) ?? Buffer.alloc(0);
  const [before, mark, after] = [[0, start - from], [start - from, start - from + marked], [start - from + marked]].map(
    (range) => decodeText(bytes.subarray(...range)),
  );
  const isCut = from + bytes.length < (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  return { before: from > 0 ? `…${before}` : before, mark, after: isCut ? `${after}…` : after };
}

export function outputsOf({ output, answer }: Paths, { difference }: Decision, hasAnswer: boolean): Outputs {
  return {
    actual: excerptOf(output, difference?.output),
    expected: hasAnswer ? excerptOf(answer, difference?.answer) : null,
    marked: difference !== undefined,
  };
}
