import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dialogue } from '../../../src-shared/replay/replay.ts';
import type { Limits } from '../../../src-shared/run.ts';
import {
  type Ending,
  faultOf,
  interact,
  type PairEnding,
  type ProcessSpec,
  runBatch,
  runCommand,
  type Runnable,
  specOf,
} from '../../judge/index.ts';
import { type BundleFile, writeBundle } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import type { Manifest } from '../packages/manifest.ts';
import { compareOutput } from './compare-output.ts';
import { batchDialogue } from './dialogue.ts';
import { readLeft, subfolder } from './files.ts';
import { interactorOutput, type Paths, protocols } from './protocols.ts';
import type { JuryProgram } from './tools.ts';
import type { Decision } from './worth.ts';

/** All that the passes of one run share. */
export interface PassSetup {
  manifest: Pick<
    Manifest,
    'protocol' | 'outputBytes' | 'stderrCounts' | 'inputFile' | 'outputFile' | 'validatorLimits'
  >;
  runnable: Runnable;
  /** For the submission's working folder. */
  files: BundleFile[];
  flags: string[];
  interactor: JuryProgram | null;
  checkers: JuryProgram[];
  limits: Limits;
  portable: boolean;
  record: boolean;
  signal?: AbortSignal;
}

export interface Pass {
  /** Null where the output is still to be checked. */
  decision: Decision | null;
  ending: Ending;
  dialogue: Dialogue | null;
  isolated: boolean;
}

/** Megabytes may go either way in a dialogue, whatever a package allows of a batch program's output. */
const minDialogueBytes = 256 * 1024 * 1024;

/** Most submissions need no more than their own empty scratch folder. */
function workplace(
  { manifest, files }: PassSetup,
  folder: string,
  input: string,
): Pick<ProcessSpec, 'cwd' | 'writable'> {
  if (files.length === 0 && !manifest.inputFile && !manifest.outputFile) return {};
  const cwd = subfolder(folder, 'submission');
  writeBundle(files, cwd);
  if (manifest.inputFile) copyFileSync(input, join(cwd, manifest.inputFile));
  return { cwd, writable: [cwd] };
}

function called(tool: JuryProgram, args: string[], paths: Paths, { manifest }: PassSetup): ProcessSpec {
  return {
    ...tool,
    argv: [...tool.argv, ...args],
    readable: [...tool.readable, paths.input, paths.answer, paths.output],
    writable: [paths.feedback],
    maxOutputBytes: manifest.validatorLimits.outputBytes,
    maxDiskBytes: Math.max(manifest.validatorLimits.outputBytes, minDialogueBytes),
  };
}

async function playBatch(setup: PassSetup, paths: Paths, folder: string): Promise<Pass> {
  const { manifest, runnable, limits, portable, signal } = setup;
  const place = workplace(setup, folder, paths.input);
  const ending = await runBatch({
    ...{ runnable, limits, portable, signal, ...place },
    stdin: paths.input,
    stdout: paths.output,
    maxOutputBytes: manifest.outputBytes,
    countStderr: manifest.stderrCounts,
  });
  const written = place.cwd && manifest.outputFile && readLeft(join(place.cwd, manifest.outputFile), maxFileBytes);
  if (written) writeFileSync(paths.output, written);
  const dialogue = setup.record ? batchDialogue(paths, ending) : null;
  return { decision: ending.fault, ending, dialogue, isolated: ending.isolated };
}

/** The interactor ran out of time over what a program had written before that one was stopped for its own limits. */
function floodedBy({ program, interactor }: PairEnding): boolean {
  return interactor.exceeded !== null && ['cpu', 'memory', 'output'].includes(program.exceeded ?? '');
}

async function playInteractive(setup: PassSetup, interactor: JuryProgram, paths: Paths, folder: string): Promise<Pass> {
  const { manifest, runnable, limits, portable, record, signal } = setup;
  const protocol = protocols[manifest.protocol];
  const maxOutputBytes = Math.max(manifest.outputBytes, minDialogueBytes);
  const ended = await interact({
    program: { ...specOf(runnable, limits), ...workplace(setup, folder, paths.input), maxOutputBytes },
    interactor: {
      ...called(interactor, protocol.interactorArgs(paths, setup.flags), paths, setup),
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
  const open = decision.verdict === 'AC' && (ruling.score ?? ruling.share) === undefined && setup.checkers.length > 0;
  return {
    decision: open ? null : decision,
    ending: ended.program,
    dialogue: ended.dialogue,
    isolated: ended.isolated,
  };
}

/** Runs the submission once, in a folder of its own, and leaves in `paths.output` what there is to check. */
export function playPass(setup: PassSetup, paths: Paths, folder: string): Promise<Pass> {
  return setup.interactor ? playInteractive(setup, setup.interactor, paths, folder) : playBatch(setup, paths, folder);
}

/** All checkers have to accept. */
export async function checkOutput(setup: PassSetup, paths: Paths): Promise<Decision> {
  const { checkers, flags, portable, signal } = setup;
  const difference = checkers.length > 0 ? null : compareOutput(paths.output, paths.answer, flags);
  let decision: Decision = { verdict: difference ? 'WA' : 'AC', message: difference ?? '' };
  const protocol = protocols[setup.manifest.protocol];
  for (const checker of checkers) {
    const command = called(checker, protocol.checkerArgs(paths, flags), paths, setup);
    decision = protocol.rule(checker, await runCommand({ ...command, stdin: paths.output, portable, signal }), paths);
    if (decision.verdict !== 'AC') break;
  }
  return decision;
}
