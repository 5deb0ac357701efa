import { join } from 'node:path';
import type { Limits } from '../../../src-shared/run.ts';
import { type ProgramRef, Refusal, runCommand, succeeded } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import { subfolder } from '../tasks/files.ts';
import { breakdownOf, prepareJuryProgram } from '../tasks/tools.ts';
import { maxFileBytes } from './tree.ts';

const limits: Limits = { cpuMs: 60_000, memoryMb: 2048 };

/** Runs a generator, confined. It leaves what it printed in the folder's `output`, and what it wrote in `files`. Throws a Refusal. */
export async function runGenerator(
  generator: ProgramRef,
  args: string[],
  folder: string,
  blobs: BlobSource,
  signal?: AbortSignal,
): Promise<void> {
  const tool = await prepareJuryProgram(generator, blobs, limits, false);
  const cwd = subfolder(folder, 'files');
  const ending = await runCommand({
    ...{ ...tool, cwd, signal },
    argv: [...tool.argv, ...args],
    writable: [cwd],
    stdout: join(folder, 'output'),
    maxOutputBytes: maxFileBytes,
    maxDiskBytes: maxFileBytes,
    portable: false,
  });
  if (!succeeded(ending)) throw new Refusal('JE', breakdownOf(tool, ending));
}
