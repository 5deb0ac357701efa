import { posix } from 'node:path';
import { programFromFiles, type ProgramRef } from '../../../judge/index.ts';
import { type BlobStore, type BundleFile, packBundle } from '../../../platform/index.ts';
import type { Manifest } from '../../packages/manifest.ts';
import { type Example, type Expectation, failures } from '../format.ts';
import { filesAt } from '../programs.ts';
import type { Tree } from '../tree.ts';
import type { Element } from './xml.ts';

/** Polygon's types of source, where the file's name would not tell or would mislead. */
const languages: [RegExp, string][] = [
  [/^(cpp|h)\./, 'cpp'],
  [/^c\./, 'c'],
  [/^java/, 'java'],
  [/^python\.(pypy)?2/, 'python2'],
  [/^python\./, 'python3'],
];
const languageOf = (type: string): string | undefined => languages.find(([pattern]) => pattern.test(type))?.[1];

/** The resources that a language's programs may refer to, such as testlib.h. */
const resourcesFor: Record<string, RegExp> = { c: /\.h$/, cpp: /\.(h|hh|hpp|inc)$/, python3: /\.py$/ };

const isForSolutions = (resource: Element): boolean =>
  resource.all('assets/asset').some((asset) => asset.get('@name') === 'solution');

async function filesOf(tree: Tree, paths: string[]): Promise<BundleFile[]> {
  return (await Promise.all(paths.map((path) => filesAt(tree, path)))).flat();
}

async function programOf(tree: Tree, source: Element, beside: string[], blobs: BlobStore): Promise<ProgramRef> {
  const [path, type] = [source.get('@path'), source.get('@type')];
  const entry = posix.basename(path);
  const files = await filesOf(tree, [path, ...beside.filter((other) => posix.basename(other) !== entry)]);
  // Code for an older standard may use names that C++20 has taken.
  const standard = /^cpp\.g\+\+(11|14|17)$/.exec(type)?.[1];
  const language = /^python\.pypy3/.test(type) ? 'pypy3' : languageOf(type);
  const flags = standard ? [`-std=gnu++${standard}`] : undefined;
  return { ...programFromFiles(path, files, blobs), language, flags, entry: files.length > 1 ? entry : undefined };
}

/** A checker, an interactor or a generator. */
export function toolOf(tree: Tree, root: Element, source: Element, blobs: BlobStore): Promise<ProgramRef> {
  const language = languageOf(source.get('@type')) ?? (/\.(cpp|cc)$/.test(source.get('@path')) ? 'cpp' : '');
  const listed = root
    .all('files/resources/file')
    .filter((file) => !isForSolutions(file))
    .map((file) => file.get('@path'));
  const resources = [...new Set([...listed, 'files/testlib.h'])].filter(
    (path) => tree.has(path) && resourcesFor[language]?.test(path),
  );
  return programOf(tree, source, resources, blobs);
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
