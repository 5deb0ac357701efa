import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dialogue } from '../../../../src-shared/replay/replay.ts';
import type { Limits } from '../../../../src-shared/run.ts';
import { runBatch } from '../../../judge/batch.ts';
import { runCommand } from '../../../judge/command.ts';
import type { Ending } from '../../../judge/ending.ts';
import { interact } from '../../../judge/interact.ts';
import type { Runnable } from '../../../judge/runnable.ts';
import { type PairEnding, type Party, partyOf } from '../../../judge/runner.ts';
import { faultOf } from '../../../judge/verdict.ts';
import { type BundleFile, writeBundle } from '../../../platform/bundle.ts';
import type { Manifest } from '../manifest.ts';
import { maxFileBytes } from '../tree.ts';
import { batchDialogue } from './dialogue.ts';
import { compareOutput } from './compare-output.ts';
import { readLeft, subfolder } from './files.ts';
import { interactorOutput, type Paths, protocols } from './protocols.ts';
import type { Tool } from './tools.ts';
import type { Decision } from './worth.ts';

/** All that the passes of one run share. */
export interface Setting {
  manifest: Pick<
    Manifest,
    'protocol' | 'outputBytes' | 'stderrCounts' | 'inputFile' | 'outputFile' | 'validatorLimits'
  >;
  runnable: Runnable;
  /** For the submission's working folder. */
  files: BundleFile[];
  flags: string[];
  interactor: Tool | null;
  checkers: Tool[];
  limits: Limits;
  portable: boolean;
  record: boolean;
  signal?: AbortSignal;
}

export interface Played {
  /** Null where the output is still to be checked. */
  decision: Decision | null;
  ending: Ending;
  dialogue: Dialogue | null;
  isolated: boolean;
}

/** Megabytes may go either way in a dialogue, whatever a package allows of a batch program's output. */
const minDialogueBytes = 256 * 1024 * 1024;

/** Most submissions need no more than their own empty scratch folder. */
function workplace({ manifest, files }: Setting, folder: string, input: string): Pick<Party, 'cwd' | 'writable'> {
  if (files.length === 0 && !manifest.inputFile && !manifest.outputFile) return {};
  const cwd = subfolder(folder, 'submission');
  writeBundle(files, cwd);
  if (manifest.inputFile) copyFileSync(input, join(cwd, manifest.inputFile));
  return { cwd, writable: [cwd] };
}

function called(tool: Tool, args: string[], paths: Paths, { manifest }: Setting): Party {
  return {
    ...tool,
    argv: [...tool.argv, ...args],
    readable: [...tool.readable, paths.input, paths.answer, paths.output],
    writable: [paths.feedback],
    maxOutputBytes: manifest.validatorLimits.outputBytes,
    maxDiskBytes: Math.max(manifest.validatorLimits.outputBytes, minDialogueBytes),
  };
}

async function playBatch(setting: Setting, paths: Paths, folder: string): Promise<Played> {
  const { manifest, runnable, limits, portable, signal } = setting;
  const place = workplace(setting, folder, paths.input);
  const ending = await runBatch({
    ...{ runnable, limits, portable, signal, ...place },
    stdin: paths.input,
    stdout: paths.output,
    maxOutputBytes: manifest.outputBytes,
    countStderr: manifest.stderrCounts,
  });
  const written = place.cwd && manifest.outputFile && readLeft(join(place.cwd, manifest.outputFile), maxFileBytes);
  if (written) writeFileSync(paths.output, written);
  const dialogue = setting.record ? batchDialogue(paths, ending) : null;
  return { decision: ending.fault, ending, dialogue, isolated: ending.isolated };
}

/** The interactor ran out of time over what a program had written before that one was stopped for its own limits. */
function floodedBy({ program, interactor }: PairEnding): boolean {
  return interactor.exceeded !== null && ['cpu', 'memory', 'output'].includes(program.exceeded ?? '');
}

async function playInteractive(setting: Setting, interactor: Tool, paths: Paths, folder: string): Promise<Played> {
  const { manifest, runnable, limits, portable, record, signal } = setting;
  const protocol = protocols[manifest.protocol];
  const maxOutputBytes = Math.max(manifest.outputBytes, minDialogueBytes);
  const ended = await interact({
    program: { ...partyOf(runnable, limits), ...workplace(setting, folder, paths.input), maxOutputBytes },
    interactor: {
      ...called(interactor, protocol.interactorArgs(paths, setting.flags), paths, setting),
      maxOutputBytes,
    },
    ...{ accepts: protocol.accepts, portable, record, signal },
  });
  const ruling = protocol.rule(interactor, ended.interactor, paths);
  const fault = faultOf(ended.program, runnable, limits);
  // Whoever ended first is the cause: what the other made of the silence that followed does not count.
  const programFirst = ended.first === 'program' || floodedBy(ended);
  const decision = programFirst || ruling.verdict === 'AC' ? (fault ?? ruling) : ruling;
  if (manifest.protocol === 'testlib') {
    writeFileSync(paths.output, readLeft(interactorOutput(paths), maxFileBytes) ?? '');
    rmSync(interactorOutput(paths), { force: true, recursive: true });
  }
  const open = decision.verdict === 'AC' && (ruling.score ?? ruling.share) === undefined && setting.checkers.length > 0;
  return {
    decision: open ? null : decision,
    ending: ended.program,
    dialogue: ended.dialogue,
    isolated: ended.isolated,
  };
}

/** Runs the submission once, in a folder of its own, and leaves in `paths.output` what there is to check. */
export function playPass(setting: Setting, paths: Paths, folder: string): Promise<Played> {
  return setting.interactor
    ? playInteractive(setting, setting.interactor, paths, folder)
    : playBatch(setting, paths, folder);
}

/** All checkers have to accept. */
export async function checkOutput(setting: Setting, paths: Paths): Promise<Decision> {
  const { checkers, flags, portable, signal } = setting;
  const difference = checkers.length > 0 ? null : compareOutput(paths.output, paths.answer, flags);
  let decision: Decision = { verdict: difference ? 'WA' : 'AC', message: difference ?? '' };
  const protocol = protocols[setting.manifest.protocol];
  for (const checker of checkers) {
    const command = called(checker, protocol.checkerArgs(paths, flags), paths, setting);
    decision = protocol.rule(checker, await runCommand({ ...command, stdin: paths.output, portable, signal }), paths);
    if (decision.verdict !== 'AC') break;
  }
  return decision;
}
