// The jury's own programs, but for the output validators.
import { posix } from 'node:path';
import { describeProgram, programFromFiles, type ProgramRef, type TestRef } from '../../../judge/index.ts';
import { type BlobSource, type BlobStore, decodeText, unpackBundle } from '../../../platform/index.ts';
import type { Group, Manifest } from '../../packages/manifest.ts';
import { groupsOf } from '../../packages/score.ts';
import type { InputValidator } from '../format.ts';
import { some, type Tree } from '../tree.ts';
import type { Config } from './config.ts';
import type { Settings } from './data.ts';
import { filledFiles } from './examples.ts';

export async function juryProgram(tree: Tree, path: string, config: Config, blobs: BlobStore): Promise<ProgramRef> {
  const entry = tree.unbuilt.get(`${path}/run`);
  return { ...programFromFiles(path, await filledFiles(tree, path, config), blobs), ...(entry && { entry }) };
}

/** Each file or folder in this one, or the folder itself where it holds the files of one program. */
export function programsIn(tree: Tree, folder: string): string[] {
  const inner = tree.list(folder).filter((path) => !/\.(md|txt)$/i.test(path));
  return inner.some((path) => tree.has(path) && /\/(build|run)$|\.h(pp|h)?$/.test(path)) ? [folder] : inner;
}

export async function readGrader(
  tree: Tree,
  root: Group,
  config: Config,
  blobs: BlobStore,
): Promise<ProgramRef | undefined> {
  const group = groupsOf(root).find(({ grader }) => grader);
  if (!group) return undefined;
  const paths = programsIn(tree, 'graders');
  if (paths.length === 1) return juryProgram(tree, paths[0], config, blobs);
  const held = paths.length === 0 ? 'none' : some(paths);
  throw tree.fault(`data/${group.name} has "grading: custom", which takes one program in graders/. There is ${held}.`);
}

/**
 * Those in a language for describing inputs are left unchecked, since they need a tool of their own. So are those that
 * link to a file outside, as BAPCtools' do to its header: the package is sound without them.
 */
export async function readInputValidators(
  tree: Tree,
  config: Config,
  tests: { test: TestRef; settings: Settings }[],
  blobs: BlobStore,
): Promise<{ inputValidators: InputValidator[]; unchecked: string[] }> {
  const paths = ['input_validators', 'input_format_validators'].flatMap((folder) => programsIn(tree, folder));
  const unchecked = paths.filter(
    (path) => /\.(ctd|viva)$/i.test(path) || tree.loose.some((link) => link.startsWith(`${path}/`)),
  );
  const inputValidators: InputValidator[] = [];
  for (const path of paths.filter((path) => !unchecked.includes(path))) {
    const { base, name } = posix.parse(path);
    const argsOf = ({ input_validator_args, input_validator_flags, args = [] }: Settings): string[] => {
      const given = input_validator_args ?? input_validator_flags ?? [];
      return [...(Array.isArray(given) ? given : (given[base] ?? given[name] ?? [])), ...args];
    };
    inputValidators.push({
      program: await juryProgram(tree, path, config, blobs),
      tests: tests.map(({ test, settings }) => ({ test, args: argsOf(settings) })),
    });
  }
  return { inputValidators, unchecked };
}

const startsProcess =
  /\b(v?fork|popen|system|posix_spawnp?)\s*\(|\b(SYS_(fork|clone)|subprocess|multiprocessing|ProcessBuilder|Command::new|exec\.Command)\b|getRuntime\(\)\s*\.exec/;
const comment = /(?<=^|\s)(\/\/.*|# .*|\/\*[^]*?\*\/|"""[^]*?""")/gm;

/** The languages whose included code starts processes. No other submission has a use for them. */
export function forkingLanguages(include: Manifest['include'], blobs: BlobSource): string[] | undefined {
  const languages = Object.entries(include).flatMap(([folder, hash]) =>
    unpackBundle(blobs.get(hash)).flatMap((file) => {
      const code = decodeText(file.data).replace(comment, '');
      if (!startsProcess.test(code)) return [];
      if (folder !== 'default') return folder;
      const { language } = describeProgram([file]);
      return language && language !== 'script' && language !== 'binary' && !include[language] ? language : [];
    }),
  );
  return languages.length > 0 ? [...new Set(languages)] : undefined;
}
