import { formatBytes } from '../../../src-shared/format.ts';
import { Recorder } from '../../../src-shared/replay/recorder.ts';
import { type Dialogue, Entry, type EntryKind, ticksPerMs } from '../../../src-shared/replay/replay.ts';
import type { Ending } from '../../judge/index.ts';
import { readLeft } from './files.ts';
import type { Paths } from './protocols.ts';

const keptBytes = 64 * 1024;

function addFile(recorder: Recorder, kind: EntryKind, path: string, what: string, ticks: number): void {
  const bytes = readLeft(path, keptBytes + 1) ?? Buffer.alloc(0);
  const kept = bytes.subarray(0, keptBytes);
  for (let start = 0; start < kept.length;) {
    const lineFeed = kept.indexOf(10, start);
    const end = lineFeed < 0 ? kept.length : lineFeed;
    recorder.add(kind, 0, kept, start, end, start === 0 ? ticks : 0);
    start = end + 1;
  }
  if (bytes.length > keptBytes)
    recorder.addText(Entry.note, 0, `Only the first ${formatBytes(keptBytes)} of the ${what} are kept.`);
}

/** A batch run as a dialogue: the start of the input, then the start of the output. */
export function batchDialogue({ input, output }: Paths, { stderr, wallMs }: Ending): Dialogue {
  const recorder = new Recorder();
  addFile(recorder, Entry.judge, input, 'input', 0);
  addFile(recorder, Entry.program, output, 'output', Math.round(wallMs * ticksPerMs));
  if (stderr.length > 0) recorder.add(Entry.stderr, 0, stderr, 0, stderr.length, 0);
  return recorder.dialogue();
}

export function joinPasses(passes: readonly Dialogue[]): Dialogue {
  if (passes.length === 1) return passes[0];
  const recorder = new Recorder();
  passes.forEach(({ count, kinds, text, offsets, ticks }, pass) => {
    recorder.addText(Entry.note, 0, `Pass ${pass + 1}`);
    for (let at = 0; at < count; at++)
      recorder.add(kinds[at] as EntryKind, 0, text, offsets[at], offsets[at + 1], ticks[at]);
  });
  return recorder.dialogue();
}
