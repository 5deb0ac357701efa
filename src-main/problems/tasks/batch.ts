import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes } from '../../../src-shared/format.ts';
import { Recorder } from '../../../src-shared/replay/recorder.ts';
import { type Dialogue, Entry, type EntryKind, ticksPerMs } from '../../../src-shared/replay/replay.ts';
import { type Ending, faultOf, specOf } from '../../judge/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import { readLeft } from './files.ts';
import { workplace } from './pass-setup.ts';
import { packageType, type PlayPass } from './passes.ts';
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
function batchDialogue({ input, output }: Paths, { stderr, wallMs }: Ending): Dialogue {
  const recorder = new Recorder();
  addFile(recorder, Entry.judge, input, 'input', 0);
  addFile(recorder, Entry.program, output, 'output', Math.round(wallMs * ticksPerMs));
  if (stderr.length > 0) recorder.add(Entry.stderr, 0, stderr, 0, stderr.length, 0);
  return recorder.dialogue();
}

export const playBatch: PlayPass = async (setup, paths, folder) => {
  const { terms, runnable, limits, backend, signal } = setup;
  const place = workplace(setup, folder, paths.input);
  const ending = await backend.command({
    ...specOf(runnable, limits),
    ...place,
    stdin: terms.filesOnly && terms.inputFile ? undefined : paths.input,
    stdout: paths.output,
    maxOutputBytes: terms.outputBytes,
    countStderr: terms.stderrCounts,
    signal,
  });
  const written = place.cwd && terms.outputFile && readLeft(join(place.cwd, terms.outputFile), maxFileBytes);
  if (written) writeFileSync(paths.output, written);
  // Nobody waits for a batch program's next line, so one that sleeps is only slow.
  const fault = faultOf(ending.exceeded === 'asleep' ? { ...ending, exceeded: 'wall' } : ending, runnable, limits);
  const unwritten = terms.filesOnly && terms.outputFile && !written;
  const message = `The program wrote no ${terms.outputFile}, which is where this problem takes the output from.`;
  const decision = fault ?? (unwritten ? { verdict: 'WA' as const, message } : null);
  return { decision, ending, dialogue: setup.record ? batchDialogue(paths, ending) : null };
};

/** The program reads its whole input and writes its whole output, which is then checked. */
export const batchType = packageType(({ interactor }) => !interactor, playBatch);
