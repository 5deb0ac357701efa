import { join } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { hashOf, homeFolder, MemoryBlobs, writeWhole } from '../platform/index.ts';
import {
  evaluate,
  exampleRunner,
  type JobRunner,
  readPackage,
  storePackage,
  withTimeLimit,
} from '../problems/index.ts';

/** Plays one example submission on one test, and returns the path of the replay. */
export async function replayExample(
  wanted: { path: string; submission: string; test: string },
  runner: JobRunner,
  signal?: AbortSignal,
): Promise<string> {
  const blobs = new MemoryBlobs();
  const draft = await readPackage(wanted.path, blobs, signal);
  const program = draft.examples.find((example) => example.program.name === wanted.submission)?.program;
  const test = draft.manifest.tests.find(({ name }) => name === wanted.test);
  if (!program || !test)
    throw new UserError(`The package no longer has ${program ? wanted.test : wanted.submission}. Verify it again.`);
  const manifest = await withTimeLimit(draft, exampleRunner(draft, runner, { blobs, signal }));
  const problem = storePackage(manifest, blobs);
  const { replay, result } = await evaluate(runner, problem, program, test, { blobs, record: true, signal });
  if (!replay) throw new UserError(`There is nothing to watch. ${result.message}`);
  const file = join(
    homeFolder('cache', 'example-replays'),
    `${manifest.id}-${hashOf(JSON.stringify(wanted)).slice(0, 8)}.replay`,
  );
  writeWhole(file, replay);
  return file;
}
