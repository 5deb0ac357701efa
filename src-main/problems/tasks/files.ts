import * as fs from 'node:fs';
import { join } from 'node:path';
import { cachedBuild } from '../../judge/index.ts';
import { type BlobSource, homeFolder, isRunning, partsOf, removeIfPossible } from '../../platform/index.ts';
import type { PackageTest } from '../packages/manifest.ts';

/** How long a folder stays after its last change. A process in another container only seems to be gone. */
const keptMs = { ofGone: 60_000, ofRunning: 6 * 60 * 60_000 };
let swept = false;

/** Workers end by being killed, and leave behind the folders that they were using or keeping. */
export function sweepWorkFolders(root: string): void {
  for (const name of fs.readdirSync(root)) {
    const age = Date.now() - (fs.statSync(join(root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const [, pid] = /^run-(\d+)-/.exec(name) ?? [];
    if (age > keptMs.ofRunning || (age > keptMs.ofGone && pid && !isRunning(Number(pid))))
      removeIfPossible(join(root, name));
  }
}

export function newWorkFolder(): string {
  const root = homeFolder('cache', 'work');
  if (!swept) sweepWorkFolders(root);
  swept = true;
  return fs.mkdtempSync(join(root, `run-${process.pid}-`));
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
