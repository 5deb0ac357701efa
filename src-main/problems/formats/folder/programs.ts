// The programs that lie beside a folder's tests.
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UserError } from '../../../../src-shared/errors.ts';
import { languageTable, programFromFiles, type ProgramRef } from '../../../judge/index.ts';
import { type BlobStore, type BundleFile, homeFolder, readUserFile, writeWhole } from '../../../platform/index.ts';
import type { Manifest } from '../../packages/manifest.ts';
import { type Example, megabyte } from '../format.ts';
import { filesAt } from '../programs.ts';
import { some, type Tree } from '../tree.ts';

const stemOf = (path: string): string => posix.parse(path).name.toLowerCase();
const validatorNames = { checker: /^(checker|check|chk|spj)$/, interactor: /^(interactor|interact)$/ };
const solutionNames = /^(sol|solution|std|model|main|correct|accepted|ac|answer|ans)$/;
const solutionsFolder = /(^|\/)sol(ution)?s?\//i;

function sourcesIn(tree: Tree): string[] {
  const extensions = new Set(languageTable().flatMap((language) => language.extensions));
  return tree.under('.').filter((path) => extensions.has(posix.extname(path).toLowerCase()));
}

const keptTestlib = (): string => join(homeFolder(), 'testlib.h');

/** Tiltyard does not bring testlib.h. A user who has many checkers without it gives it once. */
export function keepTestlib(path: string): string {
  const data = readUserFile(path, 4 * megabyte);
  if (!data.includes('registerTestlibCmd')) throw new UserError(`${path} is not testlib.h. Choose that file.`);
  writeWhole(keptTestlib(), data);
  return keptTestlib();
}

/** Whether a source includes it, itself or through the headers beside it. */
export async function needsTestlib(tree: Tree, path: string): Promise<boolean> {
  const reached = new Set([path]);
  for (const file of reached) {
    const text = (await tree.read(file)).toString('latin1');
    for (const [, name] of text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm)) {
      if (name === 'testlib.h') return true;
      const header = posix.join(posix.dirname(file), name);
      if (tree.has(header)) reached.add(header);
    }
  }
  return false;
}

/** Null where the program needs none. */
async function testlibFor(tree: Tree, path: string): Promise<BundleFile | 'missing' | null> {
  if (!(await needsTestlib(tree, path))) return null;
  const own = tree.under('.').filter((other) => posix.basename(other).toLowerCase() === 'testlib.h');
  const nearest = own.find((other) => posix.dirname(other) === posix.dirname(path)) ?? own[0];
  if (nearest) return { path: 'testlib.h', data: await tree.read(nearest) };
  return existsSync(keptTestlib()) ? { path: 'testlib.h', data: readFileSync(keptTestlib()) } : 'missing';
}

export class TestlibMissing extends UserError {}

async function readValidator(
  tree: Tree,
  kind: keyof typeof validatorNames,
  paths: string[],
  blobs: BlobStore,
): Promise<ProgramRef | null> {
  const found = paths.filter((path) => validatorNames[kind].test(stemOf(path)));
  if (found.length > 1) throw tree.fault(`it has several programs that may be its ${kind}: ${some(found)}. Keep one.`);
  return found.length > 0 ? readTool(tree, found[0], blobs) : null;
}

/** A source of the jury's, with the headers beside it and testlib.h. */
export async function readTool(tree: Tree, path: string, blobs: BlobStore): Promise<ProgramRef> {
  const testlib = await testlibFor(tree, path);
  if (testlib === 'missing') {
    throw new TestlibMissing(
      `${tree.label}: ${path} needs testlib.h, which is not there. Put it beside ${posix.basename(path)}, or give it once for all problems: tiltyard problem testlib FILE`,
    );
  }
  const headers = tree
    .list(posix.dirname(path))
    .filter((other) => /\.h(pp)?$/i.test(other) && stemOf(other) !== 'testlib');
  const files = (await Promise.all([path, ...headers].map((each) => filesAt(tree, each)))).flat();
  return programFromFiles(path, testlib ? [...files, testlib] : files, blobs);
}

/** As in sum_checker.cpp. Without testlib.h, such a name may as well be a script's or a solution's. */
async function readLooselyNamed(
  tree: Tree,
  kind: keyof typeof validatorNames,
  paths: string[],
  blobs: BlobStore,
): Promise<ProgramRef | null> {
  const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const found = paths.filter(
    (path) =>
      stemOf(path)
        .split(/\P{L}+/u)
        .includes(kind) &&
      letters(stemOf(path)) !== letters(tree.name) &&
      !solutionsFolder.test(path),
  );
  if (found.length === 0) return null;
  if (found.length === 1 && (await needsTestlib(tree, found[0]))) return readTool(tree, found[0], blobs);
  throw tree.fault(
    `${some(found)} may be its ${kind}. If so, call it ${kind}${posix.extname(found[0])}. If not, leave "${kind}" out of its name.`,
  );
}

/** The checker and the interactor, which are called as testlib's are. Unless `anywhere`, they lie at the top. */
export async function readTestlibValidators(
  tree: Tree,
  blobs: BlobStore,
  anywhere = true,
): Promise<Pick<Manifest, 'checkers' | 'interactor'>> {
  const paths = sourcesIn(tree).filter((path) => anywhere || !path.includes('/'));
  const read = async (kind: keyof typeof validatorNames): Promise<ProgramRef | null> =>
    (await readValidator(tree, kind, paths, blobs)) ?? (anywhere ? readLooselyNamed(tree, kind, paths, blobs) : null);
  const [checker, interactor] = [await read('checker'), await read('interactor')];
  // Without it, right outputs would be called wrong.
  const binary = tree
    .under('.')
    .find((path) => /(^|\/)(checker|check|chk|spj|interactor)(\.(exe|pas|dpr|jar))?$/i.test(path));
  if (anywhere && binary && !checker && !interactor) {
    throw tree.fault(
      `${binary} cannot be built here. Put its source in C++ or Python beside it, or remove it to compare outputs word by word.`,
    );
  }
  return { checkers: checker ? [checker] : [], interactor };
}

/** A solution has to pass. Any other program in a folder of solutions is only played. */
export async function readSolutions(tree: Tree, blobs: BlobStore): Promise<Example[]> {
  const sources = sourcesIn(tree).filter(
    (path) => !/^(gen|val|check|chk|spj|interact|grader|stub|make|run|test)/.test(stemOf(path)) && !tree.wasRead(path),
  );
  const isSolution = (path: string): boolean =>
    sources.length === 1 || solutionNames.test(stemOf(path)) || stemOf(path) === tree.name.toLowerCase();
  const examples: Example[] = [];
  for (const path of sources.filter((path) => isSolution(path) || solutionsFolder.test(path))) {
    const program = programFromFiles(path, await filesAt(tree, path), blobs);
    examples.push({ program, expectations: isSolution(path) ? [{ permitted: ['AC'], bounds: 'lower' }] : [] });
  }
  return examples;
}
