import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { type BlobStore, isLitter, readUserFile, withUserPath } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import type { TestCase } from '../problem.ts';
import { distinctName, testFilesAt } from '../test-files.ts';
import { getTest, type Manifest, type PackageTest, putTest } from './manifest.ts';

interface GivenTest {
  name: string;
  input: Uint8Array;
  answer: Uint8Array | null;
}

const byInput = new WeakMap<Manifest, Map<string, PackageTest>>();

/** A test that the user brings. One with the input of a test of the package is judged as that one is. */
export function ownTest(manifest: Manifest, { name, input, answer }: GivenTest, blobs: BlobStore): TestCase {
  if (!byInput.has(manifest)) {
    const tests = manifest.tests.map(({ hash }) => getTest(hash, blobs));
    byInput.set(manifest, new Map(tests.map((test) => [test.input, test])));
  }
  const inputHash = blobs.put(input);
  const known = byInput.get(manifest)?.get(inputHash);
  if (!known && !answer && !manifest.interactor) {
    throw new UserError(
      `The test ${name} has no answer. Put ${name}.ans beside it, empty if the validator needs none.`,
    );
  }
  const answerHash = known && !answer ? known.answer : blobs.put(answer ?? new Uint8Array());
  const test = { ...manifest.usual, files: null, ...known, input: inputHash, answer: answerHash };
  return { name, hash: putTest(test, blobs), sample: false };
}

function answerBeside(file: string): string | undefined {
  const stem = file.slice(0, file.length - extname(file).length);
  return [`${stem}.ans`, `${file}.a`, `${stem}.out`].find((path) => path !== file && existsSync(path));
}

const isInput = (file: string): boolean =>
  /\.in$/i.test(file) || existsSync(`${file}.a`) || /^\d+$/.test(parse(file).base);

/** A folder of groups stands for their tests. */
function inputsAt(path: string): string[] {
  const groups = withUserPath(path, 'read', () => {
    const entries = statSync(path).isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
    if (entries.some((entry) => !entry.isDirectory() && isInput(join(path, entry.name)))) return [];
    return entries.filter((entry) => entry.isDirectory() && !isLitter(entry.name)).map(({ name }) => join(path, name));
  });
  return groups.length > 0 ? groups.sort().flatMap(inputsAt) : testFilesAt(path, isInput);
}

/** Each path is a file or a folder, or else the name of one of the package's own tests or groups. */
export function ownTests(manifest: Manifest, paths: readonly string[], blobs: BlobStore): TestCase[] {
  const taken = new Set<string>();
  const testsAt = (path: string): TestCase[] => {
    const named = manifest.tests.filter(({ name }) => `${name}/`.startsWith(path.replace(/\/?$/, '/')));
    if (named.length > 0 && !existsSync(path)) return named;
    return inputsAt(path).map((file) => {
      const beside = answerBeside(file);
      const answer = beside ? readUserFile(beside, maxFileBytes) : null;
      return ownTest(manifest, { name: parse(file).name, input: readUserFile(file, maxFileBytes), answer }, blobs);
    });
  };
  return paths.flatMap(testsAt).map((test) => ({ ...test, name: distinctName(test.name, taken) }));
}
