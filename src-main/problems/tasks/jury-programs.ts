import { join } from 'node:path';
import { withoutJudgesFolders } from '../../../src-shared/replay/share.ts';
import type { Limits } from '../../../src-shared/run.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import type { Backend, Ending, ProcessSpec, ProgramRef } from '../../judge/index.ts';
import * as judge from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import { subfolder } from './files.ts';

/** testlib.h alone takes several seconds. */
const compileLimits: Limits = { cpuMs: 60_000, memoryMb: 2048 };
const shownCharacters = 1500;

/** One of a package's own programs, ready to start. */
export interface JuryProgram extends ProcessSpec {
  name: string;
  readable: string[];
}

/** Builds a validator, an interactor or a generator. If that fails, it is the judge's fault. */
export async function prepareJuryProgram(
  program: ProgramRef,
  blobs: BlobSource,
  limits: Limits,
  backend: Backend,
): Promise<JuryProgram> {
  try {
    const { argv, env, readable, language } = await judge.prepareProgram(program, blobs, {
      limits,
      backend,
      compileLimits,
    });
    // It starts among its own files. A run script has to start the program that it stands for.
    const cwd = join(readable[0], 'source');
    return { name: program.name, argv, env, readable, limits, cwd, mayStartProcesses: language === 'script' };
  } catch (error) {
    if (!(error instanceof judge.Refusal)) throw error;
    throw new judge.Refusal('JE', `The package’s ${escapeControls(program.name)} cannot be built. ${error.message}`);
  }
}

/** A program's words for a message: safe to print, and with the middle left out if they are many. */
export function excerpt(bytes: Buffer | null): string {
  const text = (bytes ?? '').toString().trim();
  const half = shownCharacters / 2;
  const kept = text.length > shownCharacters ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return withoutJudgesFolders(kept).split(/\r?\n/).map(escapeControls).join('\n');
}

/** What to say of a program that ended in a way that means nothing. */
export function breakdownOf(program: JuryProgram, ending: Ending, advice = ''): string {
  const words = excerpt(ending.stderr);
  const what = `The package’s ${escapeControls(program.name)} ${judge.describeEnding(ending, program.limits)}${advice}.`;
  return words ? `${what} Its standard error says:\n${words}` : what;
}

const generatorLimits: Limits = { cpuMs: 60_000, memoryMb: 2048 };

/** Runs a generator, confined. It leaves what it printed in the folder's `output`, and what it wrote in `files`. Throws a Refusal. */
export async function runGenerator(
  generator: ProgramRef,
  args: string[],
  folder: string,
  blobs: BlobSource,
  signal?: AbortSignal,
): Promise<void> {
  const backend = await judge.chooseBackend();
  const program = await prepareJuryProgram(generator, blobs, generatorLimits, backend);
  const cwd = subfolder(folder, 'files');
  const ending = await backend.command({
    ...program,
    cwd,
    signal,
    argv: [...program.argv, ...args],
    writable: [cwd],
    stdout: join(folder, 'output'),
    maxOutputBytes: maxFileBytes,
    maxDiskBytes: maxFileBytes,
  });
  if (!judge.succeeded(ending)) throw new judge.Refusal('JE', breakdownOf(program, ending));
}
