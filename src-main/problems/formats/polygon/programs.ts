import { posix } from 'node:path';
import { programFromFiles, type ProgramRef } from '../../../judge/index.ts';
import { type BlobStore, type BundleFile, packBundle, unpackBundle } from '../../../platform/index.ts';
import type { Manifest } from '../../packages/manifest.ts';
import { type Example, type Expectation, failures } from '../format.ts';
import { filesAt } from '../programs.ts';
import type { Tree } from '../tree.ts';
import { withJars } from './java.ts';
import { buildOf, languageOf } from './languages.ts';
import type { Element } from './xml.ts';

/** The resources that a language's programs may refer to, such as testlib.h. */
const resourcesFor: Record<string, RegExp> = {
  c: /\.h$/,
  cpp: /\.(h|hh|hpp|inc)$/,
  python2: /\.py$/,
  python3: /\.py$/,
  java: /\.jar$/,
  pascal: /\.(pas|pp|inc)$/,
};

const isForSolutions = (resource: Element): boolean =>
  resource.all('assets/asset').some((asset) => asset.get('@name') === 'solution');

async function filesOf(tree: Tree, paths: string[]): Promise<BundleFile[]> {
  return (await Promise.all(paths.map((path) => filesAt(tree, path)))).flat();
}

async function programOf(tree: Tree, source: Element, beside: string[], blobs: BlobStore): Promise<ProgramRef> {
  const [path, type] = [source.get('@path'), source.get('@type')];
  const entry = posix.basename(path);
  const files = await filesOf(tree, [path, ...beside.filter((other) => posix.basename(other) !== entry)]);
  const build = await buildOf(type);
  return { ...programFromFiles(path, files, blobs), ...build, entry: files.length > 1 ? entry : undefined };
}

/** A checker, an interactor or a generator, from the element that holds its source. */
export async function toolOf(tree: Tree, root: Element, program: Element, blobs: BlobStore): Promise<ProgramRef> {
  const source = program.one('source');
  const path = source.get('@path');
  const language = languageOf(source.get('@type')) ?? (/\.(cpp|cc)$/.test(path) ? 'cpp' : '');
  const listed = root
    .all('files/resources/file')
    .filter((file) => !isForSolutions(file))
    .map((file) => file.get('@path'));
  const resources = [...new Set([...listed, 'files/testlib.h'])].filter(
    (file) => tree.has(file) && resourcesFor[language]?.test(file),
  );
  if (language !== 'java') return programOf(tree, source, resources, blobs);
  const built = program
    .all('binary')
    .map((binary) => binary.get('@path'))
    .find((file) => file.endsWith('.jar') && tree.has(file));
  return (await withJars(tree, path, { libraries: resources, built }, blobs)) ?? programOf(tree, source, [], blobs);
}

/** What a checker's or an interactor's code shows of its ways. */
export function habitsOf(
  program: ProgramRef,
  blobs: BlobStore,
): Record<'asksForGroup' | 'givesPoints' | 'saysOk', boolean> {
  const texts = unpackBundle(blobs.get(program.hash)).map(({ path, data }) => ({
    isTestlib: /^testlib|\.jar$/i.test(path),
    code: Buffer.from(data)
      .toString('latin1')
      .replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, ''),
  }));
  const has = (pattern: RegExp, inTestlib = false): boolean =>
    texts.some(({ isTestlib, code }) => isTestlib === inTestlib && pattern.test(code));
  return {
    // An older testlib takes these flags for the name of a report, so only a checker that can use them gets them.
    asksForGroup: has(/["']--(testset|group)\b/) || (has(/testset|group/i) && has(/checker\.setGroup/, true)),
    givesPoints: has(/\bquitpi?\s*\(|\(\s*_points\b|\bPointsOutcome\b|["']points /),
    saysOk: has(/\b_ok\b|\bOK\b|["']ok\b/),
  };
}

/** The resources that are compiled with every solution, such as a grader. */
export async function includedFiles(tree: Tree, root: Element, blobs: BlobStore): Promise<Manifest['include']> {
  const resources = root.all('files/resources/file').filter(isForSolutions);
  const include: Manifest['include'] = {};
  const languageFor = (file: Element): string =>
    languageOf(file.get('@for-types').replace('*', '3')) ?? languageOf(file.get('@type')) ?? 'default';
  for (const [language, files] of Map.groupBy(resources, languageFor)) {
    include[language] = blobs.put(
      packBundle(
        await filesOf(
          tree,
          files.map((file) => file.get('@path')),
        ),
      ),
    );
  }
  return include;
}

const accepted: Expectation = { permitted: ['AC'], bounds: 'lower' };
const wrong: Expectation = { permitted: ['AC', 'WA'], required: ['WA'] };
const tags = new Map<string, Expectation>([
  ['main', accepted],
  ['accepted', accepted],
  ['wrong-answer', wrong],
  ['presentation-error', wrong],
  ['time-limit-exceeded', { permitted: ['AC', 'TLE'], required: ['TLE'], bounds: 'upper' }],
  ['memory-limit-exceeded', { permitted: ['AC', 'MLE'], required: ['MLE'] }],
  ['time-limit-exceeded-or-accepted', { permitted: ['AC', 'TLE'] }],
  ['time-limit-exceeded-or-memory-limit-exceeded', { permitted: ['AC', 'TLE', 'MLE'], required: ['TLE', 'MLE'] }],
  ['rejected', { required: failures }],
  ['failed', { required: ['JE'] }],
]);

export async function readSolutions(
  tree: Tree,
  root: Element,
  blobs: BlobStore,
): Promise<{ examples: Example[]; main?: ProgramRef }> {
  const found: { examples: Example[]; main?: ProgramRef } = { examples: [] };
  for (const solution of root.all('assets/solutions/solution')) {
    const [tag, source] = [solution.get('@tag'), solution.one('source')];
    const path = source.get('@path');
    const expectation = tags.get(tag);
    if (tag === 'do-not-run') continue;
    if (!expectation)
      tree.warnings.add(`The solution tag "${tag}" is not supported, so nothing is expected of ${path}.`);
    if (!tree.has(path)) {
      tree.warnings.add(`The solution ${path} is missing from the package.`);
      continue;
    }
    const program = await programOf(tree, source, [], blobs);
    found.examples.push({ program, expectations: expectation ? [expectation] : [] });
    if (tag === 'main') found.main = program;
  }
  return found;
}
