// What is made once for a compiler and makes every later build quicker. Nothing ever waits for it, or depends on it.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { crc32 } from 'node:zlib';
import { builtPath, hashOf, homeFolder, nodeCommand, removeIfPossible } from '../../../platform/index.ts';
import { ageOf, isLocked, touch } from '../cache.ts';
import type { Tool } from '../tools.ts';

/** How to make one. In the commands, which start in its `source`, `{folder}` is its folder. */
export interface Recipe {
  /** What to write into its folder first. */
  files: Record<string, string>;
  commands: string[][];
  /** What the commands leave in its folder. */
  product: string;
  /** The files that it is stale without, besides those that a command lists in `inputs.d`. */
  inputs: string[];
  tools: Tool[];
  readable: string[];
  env: Record<string, string>;
  portable: boolean;
}

export interface Order {
  folder: string;
  recipe: Recipe;
}

/** Written last, so a folder without one is unfinished. */
export interface Seal {
  stamps: Record<string, string>;
  checksum: number;
}

export const sealFile = 'seal.json';
export const failureFile = 'failure';
const retryMs = 60 * 60_000;
/** It never takes the room that a contest needs. */
const minFreeBytes = 2 * 1024 ** 3;
const maxAtOnce = 2;

export function stampOfFile(path: string): string {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

export async function checksumOf(path: string): Promise<number> {
  let checksum = 0;
  for await (const part of fs.createReadStream(path, { highWaterMark: 1 << 20 })) checksum = crc32(part, checksum);
  return checksum;
}

/** Null unless it is finished, and neither it nor what it was made from has changed since. */
export function validSeal(folder: string): Seal | null {
  try {
    const seal = JSON.parse(fs.readFileSync(join(folder, sealFile), 'utf8')) as Seal;
    return Object.entries(seal.stamps).every(([path, stamp]) => stampOfFile(path) === stamp) ? seal : null;
  } catch {
    return null;
  }
}

function isWorthStarting(folder: string): boolean {
  const store = dirname(folder);
  const busy = fs.readdirSync(store).filter((name) => name.endsWith('.lock') && isLocked(join(store, name)));
  if (busy.length >= maxAtOnce || isLocked(`${folder}.lock`) || ageOf(join(folder, failureFile)) < retryMs)
    return false;
  const disk = fs.statfsSync(store);
  return disk.bavail * disk.bsize >= minFreeBytes;
}

/** Starts make.ts, which outlives this process if need be. */
export function startPrecompiling(order: Order): void {
  const { argv, env } = nodeCommand();
  try {
    spawn(argv[0], [...argv.slice(1), builtPath('main', 'precompile.js'), JSON.stringify(order)], {
      env: { ...process.env, ...env },
      cwd: parse(order.folder).root,
      stdio: 'ignore',
      detached: true,
      windowsHide: true,
    })
      .on('error', () => {})
      .unref();
  } catch {
    // The next build asks again.
  }
}

let start = startPrecompiling;

/** For a worker: what it started itself would have to share its core. */
export function handPrecompilingTo(other: (order: Order) => void): void {
  start = other;
}

export interface Precompiled {
  folder: string;
  /** Reads all of it, and throws it away if the disk has changed it. */
  isIntact(): Promise<boolean>;
}

/** Finds what the recipe makes. If that is not there, has it made in the background, unless it is asked for too rarely. */
export function findPrecompiled(recipe: Recipe, timesAsked = 1): Precompiled | null {
  if (process.env.TILTYARD_PRECOMPILE === '0') return null;
  try {
    const store = homeFolder('cache', 'precompiled');
    // The seal names its files by their paths, which a copy of the per-user folder would not share.
    const folder = join(store, hashOf(JSON.stringify([store, recipe])).slice(0, 24));
    const seal = validSeal(folder);
    if (seal) {
      touch(folder);
      const isIntact = async (): Promise<boolean> => {
        if ((await checksumOf(join(folder, recipe.product)).catch(() => null)) === seal.checksum) return true;
        removeIfPossible(join(folder, sealFile));
        return false;
      };
      return { folder, isIntact };
    }
    if (!isWorthStarting(folder)) return null;
    fs.mkdirSync(folder, { recursive: true });
    fs.appendFileSync(join(folder, 'asked'), '.');
    if (fs.statSync(join(folder, 'asked')).size >= timesAsked) start({ folder, recipe });
  } catch {
    // If the per-user folder is at fault, the build will say so.
  }
  return null;
}
