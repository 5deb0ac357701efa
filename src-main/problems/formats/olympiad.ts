// What the olympiads' formats have in common: subtasks, graders, and a manifest made of them.
import { posix } from 'node:path';
import { languageTable, programFromFiles, type ProgramRef } from '../../judge/index.ts';
import { type BlobStore, packBundle } from '../../platform/index.ts';
import {
  type Group,
  type Manifest,
  plainGroup,
  plainManifest,
  putJson,
  putTest,
  type Worth,
} from '../packages/manifest.ts';
import { needsTestlib, readTool } from './folder/programs.ts';
import { type Draft, type Example, megabyte } from './format.ts';
import { filesAt } from './programs.ts';
import { readStatement, sourceAt } from './statement/read.ts';
import { plainSample, storedSample } from './statement/samples.ts';
import { some, type Tree } from './tree.ts';

export const shareOf = (points: number): Worth => ({ accepted: points, rejected: 0, given: 'share' });

/** Its tests are worth 1 each, so that one may stand in several subtasks. */
export function subtask(name: string, points: number, tests: string[], aggregate: Group['aggregate'] = 'min'): Group {
  return { ...plainGroup, name, members: tests, aggregate, scale: points };
}

export const wholeOf = (members: Group['members'], decimals?: number): Group => ({
  ...plainGroup,
  name: '',
  members,
  decimals,
});

/** The id of the language that a file is in, by its name. */
export const languageOf = (path: string): string | undefined =>
  languageTable().findLast(({ extensions }) => extensions.includes(posix.extname(path)))?.id;

/** One of the jury's programs, from its source if that is there, since a built one may be for another machine. */
export async function juryProgramAt(tree: Tree, stems: string[], blobs: BlobStore): Promise<ProgramRef | null> {
  for (const stem of stems) {
    const named = tree
      .list(posix.dirname(stem))
      .filter((path) => path.startsWith(`${stem}.`) && !/\.(h|hpp|o)$/.test(path));
    const path = named.find(languageOf) ?? (tree.has(stem) ? stem : named.find((each) => each.endsWith('.exe')));
    if (!path && named.length > 0) throw tree.fault(`${named[0]} is in no language that is known here.`);
    if (!path) continue;
    if (!languageOf(path)) return programFromFiles(path, await filesAt(tree, path), blobs);
    // The usual testlib.h takes other arguments, and reports in another way.
    if (
      !stem.startsWith('gen/') &&
      (await needsTestlib(tree, path)) &&
      !tree.under('.').some((each) => posix.basename(each) === 'testlib.h')
    )
      throw tree.fault(
        `${path} needs the testlib.h that was made for CMS, which is not there. Put it beside that file.`,
      );
    return readTool(tree, path, blobs);
  }
  return null;
}

/** Each grader, with the files that go with it. A submission may be only in a language that has one. */
export async function readGraders(
  tree: Tree,
  graders: string[],
  companions: (grader: string) => string[],
  blobs: BlobStore,
): Promise<Pick<Manifest, 'include' | 'languages'>> {
  const include: Manifest['include'] = {};
  for (const grader of graders) {
    const language = languageOf(grader);
    const paths = [...new Set([grader, ...companions(grader)])];
    if (language)
      include[language] = blobs.put(packBundle((await Promise.all(paths.map((path) => filesAt(tree, path)))).flat()));
  }
  if (graders.length > 0 && Object.keys(include).length === 0)
    throw tree.fault(`its graders are in no language that is known here: ${some(graders)}.`);
  return { include, languages: graders.length > 0 ? Object.keys(include) : null };
}

export async function readAttachments(tree: Tree, folder: string, blobs: BlobStore): Promise<Attachment[]> {
  const attachments = [];
  for (const path of tree.under(folder))
    attachments.push({
      name: path.slice(folder.length + 1),
      hash: await tree.store(path, blobs),
      bytes: tree.size(path),
    });
  return attachments;
}

type Attachment = NonNullable<Manifest['attachments']>[number];

/** The parts of a manifest that all these formats have alike. */
export const olympiadTerms = {
  ...plainManifest,
  outputBytes: 256 * megabyte,
  include: {},
  interactor: null,
  checkers: [],
  validatorLimits: { cpuMs: null, memoryMb: 2048, outputBytes: 8 * megabyte },
};

export interface OlympiadTest {
  name: string;
  /** Their hashes. */
  input: string;
  answer: string;
  worth: Worth;
  sample?: boolean;
  handedInAs?: string;
}

export interface Olympiad {
  format: string;
  terms: Omit<Manifest, 'scoring' | 'tests' | 'usual' | 'statement' | 'warnings'>;
  /** For the default validator. */
  comparison: string[];
  tests: OlympiadTest[];
  root: Group;
  /** Its path. */
  statement: string | undefined;
  examples: Example[];
  /** Folders that only its authors need. */
  unchecked: string[];
}

export async function draftOf(tree: Tree, task: Olympiad, blobs: BlobStore): Promise<Draft> {
  const { format, terms, tests, root, statement: path, examples } = task;
  if (tests.length === 0) throw tree.fault('it has no tests.');
  const options = { args: [], validatorArgs: terms.checkers.length > 0 ? [] : task.comparison };
  const source = path === undefined ? undefined : await sourceAt(tree, path);
  // These formats write their samples into the statement.
  const samples = source
    ? []
    : tests
        .filter(({ sample }) => sample)
        .map(({ input, answer }, at) => plainSample(at + 1, storedSample(input, blobs), storedSample(answer, blobs)));
  const attachments = [...(terms.attachments ?? [])];
  // Teams that hand in answers need the inputs.
  for (const { input, handedInAs } of tests) {
    const name = handedInAs?.replace(/out(?=put_\d+\.txt$|$)/, 'in');
    if (name && !attachments.some(({ hash }) => hash === input))
      attachments.push({ name, hash: input, bytes: storedSample(input, blobs).length });
  }
  const manifest: Manifest = {
    ...terms,
    attachments: attachments.length > 0 ? attachments : undefined,
    scoring: { better: 'higher', root },
    tests: tests.map(({ name, sample = false, ...test }) => ({
      name,
      sample,
      hash: putTest({ ...options, ...test, files: null }, blobs),
    })),
    usual: { ...options, worth: tests[tests.length - 1].worth },
    statement: putJson(await readStatement(tree, source, samples), blobs),
    warnings: [],
  };
  const timing = { stated: true, headroom: 1, overshoot: 1, resolutionMs: 1000 };
  return { manifest, format, timing, examples, unchecked: task.unchecked.filter((folder) => tree.isFolder(folder)) };
}
