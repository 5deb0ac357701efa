import { join } from 'node:path';
import type { Limits } from '../../../src-shared/run.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import {
  describeEnding,
  type Ending,
  prepareProgram,
  type ProcessSpec,
  type ProgramRef,
  Refusal,
} from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';

/** testlib.h alone takes several seconds. */
const compileLimits: Limits = { cpuMs: 60_000, memoryMb: 2048 };
const shownCharacters = 1500;
/** Where a tool's files lie says nothing, and differs from run to run. */
const judgesFolder = /[^\s"'(]*\/cache\/(programs|work)\/[\w-]+\/(built\/(source\/)?)?/g;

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
  portable: boolean,
): Promise<JuryProgram> {
  try {
    const { argv, env, readable, language } = await prepareProgram(program, blobs, { limits, portable, compileLimits });
    // It starts among its own files. A run script has to start the program that it stands for.
    const cwd = join(readable[0], 'source');
    return { name: program.name, argv, env, readable, limits, cwd, mayStartProcesses: language === 'script' };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal('JE', `The package’s ${escapeControls(program.name)} cannot be built. ${error.message}`);
  }
}

/** A program's words for a message: safe to print, and with the middle left out if they are many. */
export function excerpt(bytes: Buffer | null): string {
  const text = (bytes ?? '').toString().trim();
  const half = shownCharacters / 2;
  const kept = text.length > shownCharacters ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return kept.replace(judgesFolder, '').split(/\r?\n/).map(escapeControls).join('\n');
}

/** What to say of a tool that ended in a way that means nothing. */
export function breakdownOf(tool: JuryProgram, ending: Ending, advice = ''): string {
  const words = excerpt(ending.stderr);
  const what = `The package’s ${escapeControls(tool.name)} ${describeEnding(ending, tool.limits)}${advice}.`;
  return words ? `${what} Its standard error says:\n${words}` : what;
}
