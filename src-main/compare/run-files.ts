import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { counted } from '../../src-shared/format.ts';
import type { Evaluation } from '../judge/index.ts';
import { hashOf, makeFolder, type MemoryBlobs, withUserPath, writeWhole } from '../platform/index.ts';
import type { JobOptions } from '../problems/index.ts';

type Folders = Partial<Record<'replays' | 'outputs', string>>;

/** Writes each test's replay and output into the folders that the user named. */
export class RunFiles {
  /** What to ask of each job. */
  readonly wanted: Pick<JobOptions, 'record' | 'output'>;
  private readonly folders: Folders;
  private readonly blobs: MemoryBlobs;
  private readonly lacking: string[] = [];

  /** `blobs` hold all that was read of the problem. */
  constructor({ replays, outputs }: Folders, blobs: MemoryBlobs) {
    this.folders = { replays, outputs };
    this.blobs = blobs;
    this.wanted = { record: replays !== undefined, output: outputs !== undefined };
    for (const folder of [replays, outputs]) if (folder !== undefined) makeFolder(folder);
  }

  write(test: string, { result, replay, output }: Evaluation): void {
    const { replays, outputs } = this.folders;
    // A package's tests are named by their path.
    const name = test.replaceAll('/', '-');
    if (replay && replays !== undefined) writeWhole(join(replays, `${name}.replay`), replay);
    if (outputs === undefined) return;
    if (!output && result.verdict !== 'CE') this.lacking.push(test);
    // Even an empty one, since an older output would pass for this run's.
    const [path, bytes] = [join(outputs, `${name}.txt`), output ?? new Uint8Array()];
    const old = existsSync(path) ? withUserPath(path, 'read', () => readFileSync(path)) : null;
    // Inputs and answers are often named as outputs are.
    if (old?.length && !old.equals(bytes) && this.blobs.has(hashOf(old)))
      throw new UserError(
        `${path} is the same as a test’s input or answer, so it is not written over. Choose another folder.`,
      );
    writeWhole(path, bytes);
  }

  warnings(): string[] {
    const { lacking } = this;
    if (lacking.length === 0) return [];
    return [
      `The output of ${counted(lacking.length, 'test')}, such as ${lacking[0]}, could not be recorded whole, and is left empty.`,
    ];
  }
}
