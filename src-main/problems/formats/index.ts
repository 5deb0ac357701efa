import { basename, dirname } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { describeProgram } from '../../judge/index.ts';
import { type Archive, type BlobStore, openArchive, unpackBundle } from '../../platform/index.ts';
import type { Draft, Format } from './format.ts';
import { lackOfLanguage } from './programs.ts';
import { packageArchive, some, Tree } from './tree.ts';

/** The first whose mark a package has reads it, unless it `declines`. */
const formats: Format[] = [
  {
    marks: ['problem.xml'],
    // A converted package may keep its problem.xml.
    declines: (tree) => tree.isFolder('data/secret'),
    read: async (...given) => (await import('./polygon/read.ts')).readPolygon(...given),
  },
  {
    marks: ['problem.yaml', 'problem.yml', 'domjudge-problem.ini', 'data/secret/', 'data/sample/'],
    read: async (tree, blobs) => (await import('./icpc/read.ts')).readIcpc(tree, blobs),
  },
];

const marks = formats.flatMap((format) => format.marks);

/** The folder, with its slash, in which this file shows a package to lie. */
function rootShownBy(path: string): string | undefined {
  const places = marks.map((mark) => `/${path}\0`.indexOf(mark.endsWith('/') ? `/${mark}` : `/${mark}\0`));
  const first = Math.min(...places.filter((place) => place >= 0));
  return first === Infinity ? undefined : path.slice(0, first);
}

/** A zip usually wraps the package in a folder. Returns that folder with its slash, or nothing. */
function findRoot({ entries }: Archive, label: string): string {
  const roots = new Set(entries.flatMap(({ path }) => rootShownBy(path) ?? []));
  const [first] = [...roots].sort();
  const outer = [...roots].filter((root) => root === first || !root.startsWith(first));
  if (outer.length === 1) return outer[0];
  if (outer.length > 1) throw new UserError(`${label} holds several packages: ${some(outer)}. Give one at a time.`);
  throw new UserError(
    `${label} is not a problem package: it has none of ${marks.join(', ')}. Give the folder or zip that has one.`,
  );
}

/** A dialog cannot ask for a file or a folder at once, so a package's folder may be named by the file that marks it. */
export const packageAt = (path: string): string =>
  marks.includes(basename(path).toLowerCase()) ? dirname(path) : path;

/** The tree is open while `use` runs. */
export function withTree<Result>(path: string, use: (tree: Tree) => Promise<Result>): Promise<Result> {
  return Tree.with(path, findRoot, use);
}

/** Whether a folder or zip is meant as a package. It reads no more than the names of its files. */
export async function holdsPackage(path: string): Promise<boolean> {
  const archive = await openArchive(path, packageArchive).catch(() => null);
  archive?.close();
  return archive?.entries.some((entry) => rootShownBy(entry.path) !== undefined) ?? false;
}

/** Reads a folder or a zip into the blobs. It runs nothing but the generators of tests that were left out. */
export function readPackage(path: string, blobs: BlobStore, signal?: AbortSignal): Promise<Draft> {
  return withTree(path, async (tree) => {
    const isMarked = (mark: string): boolean => tree.first(mark.replace(/\/$/, '')) !== undefined;
    const format = formats.find(({ marks, declines }) => marks.some(isMarked) && !declines?.(tree));
    if (!format) throw tree.fault('it is in no format that Tiltyard reads.');
    const draft = await format.read(tree, blobs, signal);
    const { checkers, interactor } = draft.manifest;
    for (const tool of interactor ? [interactor, ...checkers] : checkers) {
      const fault =
        (await lackOfLanguage(tool, blobs)) ?? describeProgram(unpackBundle(blobs.get(tool.hash)), tool).fault;
      if (fault)
        tree.warnings.add(`${tool.name} cannot run on this machine, so every run will be a judge error. ${fault}`);
    }
    return { ...draft, manifest: { ...draft.manifest, warnings: [...tree.warnings] } };
  });
}
