import * as fs from 'node:fs';
import { join } from 'node:path';
import { cachedBuild } from '../../judge/index.ts';
import { type BlobSource, homeFolder, partsOf, removeIfPossible } from '../../platform/index.ts';
import type { PackageTest } from '../packages/manifest.ts';

const abandonedMs = 6 * 60 * 60_000;
let swept = false;

/** A worker that is killed to stop a run leaves its folder behind. */
function sweep(root: string): void {
  for (const folder of fs.readdirSync(root).map((name) => join(root, name))) {
    if (Date.now() - (fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0) > abandonedMs)
      removeIfPossible(folder);
  }
}

/** One that is left behind goes some hours after its last change. */
export function newWorkFolder(): string {
  const root = homeFolder('cache', 'work');
  if (!swept) sweep(root);
  swept = true;
  return fs.mkdtempSync(join(root, 'run-'));
}

/** A folder for one run's files. No program may enter it, but for the parts that it is given. */
export async function withWorkFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = newWorkFolder();
  try {
    return await use(folder);
  } finally {
    removeIfPossible(folder);
  }
}

export function subfolder(parent: string, name: string): string {
  const folder = join(parent, name);
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

export function writeBlob(path: string, hash: string, blobs: BlobSource): void {
  const fd = fs.openSync(path, 'w');
  try {
    for (const part of partsOf(blobs, hash)) fs.writeFileSync(fd, part);
  } finally {
    fs.closeSync(fd);
  }
}

/** A test's files, written once on each machine. Only validators are let into their folder. */
export async function unpackTest(
  { input, answer }: PackageTest,
  blobs: BlobSource,
): Promise<{ input: string; answer: string }> {
  const pathsIn = (folder: string): { input: string; answer: string } => ({
    input: join(folder, 'test.in'),
    answer: join(folder, 'test.ans'),
  });
  const folder = await cachedBuild(`test-${input}-${answer}`, async (draft) => {
    writeBlob(pathsIn(draft).input, input, blobs);
    writeBlob(pathsIn(draft).answer, answer, blobs);
  });
  return pathsIn(folder);
}

/**
 * The start of a file that a confined program may have made, or null if there is none. The judge reads it
 * unconfined, so a link is not followed, and a pipe is not waited for.
 */
export function readLeft(path: string, maxBytes: number, from = 0): Buffer | null {
  let fd: number;
  try {
    fd = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  } catch {
    return null;
  }
  try {
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) return null;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, from));
  } finally {
    fs.closeSync(fd);
  }
}
