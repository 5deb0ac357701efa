import { posix } from 'node:path';
import { formatBytes } from '../../../src-shared/format.ts';
import type { ProgramRef } from '../../judge/index.ts';
import * as judge from '../../judge/index.ts';
import { type BlobSource, type BundleFile, unpackBundle } from '../../platform/index.ts';
import type { Tree } from './tree.ts';

/** The file at a path, or the files below it, named from there. */
export async function filesAt(tree: Tree, path: string): Promise<BundleFile[]> {
  const paths = tree.under(path);
  if (paths.length === 0) throw tree.fault(`${path} is missing.`);
  const bytes = paths.reduce((sum, file) => sum + tree.size(file), 0);
  if (bytes > judge.maxProgramBytes)
    throw tree.fault(`${path} holds more than ${formatBytes(judge.maxProgramBytes)}, which is the limit.`);
  // A bundle is a copy, however many links share the file.
  tree.spend(bytes);
  const files: BundleFile[] = [];
  for (const file of paths) {
    files.push({ path: file.slice(path.length + 1) || posix.basename(file), data: await tree.read(file) });
  }
  return files;
}

/** Why this machine cannot run programs in this one's language, or null if it can. It runs nothing of the program. */
export async function lackOfLanguage(program: ProgramRef, blobs: BlobSource): Promise<string | null> {
  try {
    const found = judge.identify(unpackBundle(blobs.get(program.hash)), judge.languageTable(), program);
    if (found.kind === 'source') await judge.findToolchain(found.language);
    if (found.kind !== 'script' || (await judge.findTool(found.shebang.name))) return null;
    return `It asks for ${found.shebang.name}, which is not installed.`;
  } catch (error) {
    if (!(error instanceof judge.Refusal)) throw error;
    if (error.verdict === 'JE') return error.message;
    return error.message.includes('known language') ? 'Its language is not among those in the settings.' : null;
  }
}
