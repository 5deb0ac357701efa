// The editor's tests: taken from files, and answered by a solution.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import type { Limits } from '../../../src-shared/run.ts';
import { maxTypedBytes, maxTypedTests, type Solution, type TypedTest } from '../../../src-shared/simple-problem.ts';
import { withLineFeeds } from '../../../src-shared/text.ts';
import * as judge from '../../judge/index.ts';
import {
  type Archive,
  decodeText,
  isLitter,
  MemoryBlobs,
  openArchive,
  readUserFile,
  withUserPath,
} from '../../platform/index.ts';
import { pairFiles } from '../formats/folder/pairing.ts';
import { withWorkFolder } from '../tasks/files.ts';

type Given = Pick<Archive['entries'][number], 'size' | 'read'>;
const tooMuch = (): UserError =>
  new UserError(
    `The editor holds ${maxTypedTests} tests of ${formatBytes(maxTypedBytes)} in all. Add their folder to a contest as it is.`,
  );

/** From files, folders and zips, paired as in a folder of tests. An input may come without its answer. */
export async function readTypedTests(
  paths: readonly string[],
): Promise<{ tests: (TypedTest & { sample: boolean })[]; unused: string[] }> {
  const files = new Map<string, Given>();
  const archives: Archive[] = [];
  try {
    for (const path of paths) {
      const stats = withUserPath(path, 'read', () => statSync(path));
      if (stats.isFile() && !/\.zip$/i.test(path)) {
        files.set(basename(path), { size: stats.size, read: async () => readUserFile(path, maxTypedBytes) });
        continue;
      }
      const archive = await openArchive(path, { ignore: isLitter });
      archives.push(archive);
      const prefix = paths.length > 1 ? `${basename(path)}/` : '';
      for (const entry of archive.entries.filter(({ link }) => !link)) files.set(prefix + entry.path, entry);
    }
    const { pairs, rivals } = pairFiles([...files.keys()], true);
    if (rivals) throw new UserError(`${rivals.join(' and ')} are both for one test. Leave one out.`);
    if (pairs.length === 0)
      throw new UserError('These are no tests. Name them as 1.in and 1.out, or input1.txt and output1.txt.');
    const used = new Set(pairs.flatMap(({ input, answer }) => [input, answer ?? []].flat()));
    if (
      pairs.length > maxTypedTests ||
      [...used].reduce((sum, path) => sum + (files.get(path)?.size ?? 0), 0) > maxTypedBytes
    )
      throw tooMuch();
    const textOf = async (path: string | null): Promise<string> =>
      withLineFeeds(decodeText((await files.get(path ?? '')?.read()) ?? new Uint8Array()));
    const tests = [];
    for (const { input, answer, sample } of pairs)
      tests.push({ input: await textOf(input), answer: await textOf(answer), sample });
    return { tests, unused: [...files.keys()].filter((path) => !used.has(path)) };
  } finally {
    for (const archive of archives) archive.close();
  }
}

/** What the solution, confined and within the limits, prints for each input in turn. */
export async function* answersOf(
  { extension, source }: Solution,
  inputs: readonly { label: string; input: string }[],
  limits: Limits,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  if (source.trim() === '') throw new UserError('Type or paste a solution first.');
  const [blobs, backend] = [new MemoryBlobs(), await judge.chooseBackend()];
  const program = judge.programFromFiles(
    'solution',
    [{ path: `solution${extension}`, data: Buffer.from(source) }],
    blobs,
  );
  const runnable = await judge.prepareProgram(program, blobs, { limits, backend }).catch((error: unknown) => {
    throw error instanceof judge.Refusal ? new UserError(`The solution cannot be run. ${error.message}`) : error;
  });
  for (const { label, input } of inputs) {
    signal?.throwIfAborted();
    yield await withWorkFolder(async (folder) => {
      const [stdin, stdout] = ['input', 'output'].map((name) => join(folder, name));
      writeFileSync(stdin, input.endsWith('\n') ? input : `${input}\n`);
      const ending = await backend.command({
        ...judge.specOf(runnable, limits),
        stdin,
        stdout,
        maxOutputBytes: maxTypedBytes,
        signal,
      });
      signal?.throwIfAborted();
      const fault = judge.faultOf(ending, runnable, limits);
      if (fault) throw new UserError(`${label}: the solution gets ${fault.verdict}. ${fault.message}`);
      return withLineFeeds(decodeText(readFileSync(stdout)));
    });
  }
}
