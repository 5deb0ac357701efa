import { join } from 'node:path';
import { MemoryBlobs } from '../../../platform/blobs.ts';
import { scratchFolder } from '../../../platform/testing/scratch.ts';
import { chooseBackend } from '../../backends/index.ts';
import { type ProgramRef, Refusal } from '../../job.ts';
import { runCommand } from '../../testing/zoo.ts';
import { type PrepareOptions, prepareProgram } from '../prepare.ts';
import { programFromFiles } from '../program.ts';
import { builtInLanguages } from '../table.ts';
import { findToolchain } from '../tools.ts';

export const blobs = new MemoryBlobs();
export type Files = Record<string, string | Uint8Array>;
type Options = Partial<Omit<PrepareOptions, 'backend'> & ProgramRef> & { input?: string; portable?: boolean };

export const bundleFiles = (files: Files) =>
  Object.entries(files).map(([path, data]) => ({ path, data: Buffer.from(data) }));
export const languageOf = (id: string) => builtInLanguages.find((language) => language.id === id)!;
const usual = { limits: { cpuMs: 30_000, memoryMb: 512 }, portable: false };

export async function prepare(
  files: Files,
  { limits = usual.limits, portable = false, compileLimits, include, ...choices }: Options = {},
) {
  const program = { ...programFromFiles('program', bundleFiles(files), blobs), ...choices };
  return prepareProgram(program, blobs, { limits, backend: await chooseBackend(portable), compileLimits, include });
}

/** Prepares a program and runs it to its end. */
export async function run(files: Files, { input = '3 4\n', ...options }: Options = {}) {
  const runnable = await prepare(files, options);
  const { limits, portable } = { ...usual, ...options };
  const stdin = join(scratchFolder({ input }), 'input');
  const ending = await runCommand({ ...runnable, limits, portable, stdin, maxOutputBytes: 1 << 20 });
  return { ...ending, runnable, stdout: ending.stdout.toString().trim(), stderr: ending.stderr.toString() };
}

/** What a program prints, or else all that is known of why it printed nothing. */
export async function output(files: Files, options?: Options) {
  const { stdout, stderr, exceeded, signal } = await run(files, options);
  return (!exceeded && stdout) || `${exceeded} ${signal} ${stderr}`;
}

/** "CE: message". */
export const refusal = (files: Files, options?: Options) =>
  prepare(files, options).then(
    () => 'prepared',
    (error) => (error instanceof Refusal ? `${error.verdict}: ${error.message}` : Promise.reject(error)),
  );

const found = await Promise.allSettled(builtInLanguages.map(findToolchain));
export const has = (id: string) => found[builtInLanguages.indexOf(languageOf(id))].status === 'fulfilled';
