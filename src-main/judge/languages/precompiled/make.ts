import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../../src-shared/errors.ts';
import { removeIfPossible, writeBundle } from '../../../platform/index.ts';
import { chooseBackend } from '../../backends/index.ts';
import { ageOf, isLocked, sizeOf, tryLock } from '../cache.ts';
import { compile, isCompileError } from '../compile.ts';
import { expand } from '../template.ts';
import { checksumOf, failureFile, type Order, type Seal, sealFile, stampOfFile, validSeal } from './store.ts';

const maxStoreBytes = 512 * 1024 ** 2;
const limits = { cpuMs: 120_000, memoryMb: 2048 };

/** Removes what was used longest ago until the rest fits, and what a killed process left. A build can do without any. */
export function trimStore(store: string, maxBytes = maxStoreBytes): void {
  const folders = fs
    .readdirSync(store)
    .map((name) => join(store, name))
    .filter((path) => !path.endsWith('.lock'))
    .map((path) => ({ path, age: ageOf(path) }))
    .sort((a, b) => a.age - b.age);
  let total = 0;
  for (const { path } of folders) {
    const abandoned = fs.existsSync(join(path, 'source')) && !validSeal(path);
    const size = sizeOf(path);
    if (isLocked(`${path}.lock`) || (!abandoned && total + size <= maxBytes)) total += size;
    else for (const each of [join(path, sealFile), path, `${path}.lock`]) removeIfPossible(each);
  }
}

/** The prerequisites in a rule for make. */
function listedInputs(path: string): string[] {
  if (!fs.existsSync(path)) return [];
  const words = fs.readFileSync(path, 'utf8').match(/(\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])/g, '$1')).filter((word) => fs.existsSync(word));
}

function empty(folder: string): void {
  for (const name of [sealFile, ...fs.readdirSync(folder)]) removeIfPossible(join(folder, name));
}

/** In its final place, since compilers record the paths that they were given. */
async function fill({ folder, recipe }: Order): Promise<void> {
  const backend = await chooseBackend(recipe.portable);
  const files = Object.entries(recipe.files).map(([path, text]) => ({ path, data: Buffer.from(text) }));
  fs.mkdirSync(join(folder, 'source'));
  writeBundle(files, folder);
  for (const command of recipe.commands)
    await compile({ ...recipe, argv: expand(command, { folder }), folder, limits }, backend);

  const product = join(folder, recipe.product);
  // After a power cut, the seal must not be all that is left.
  fs.chmodSync(product, 0o644);
  const written = fs.openSync(product, 'r+');
  fs.fsyncSync(written);
  fs.closeSync(written);
  const own = files.map(({ path }) => join(folder, path));
  const paths = [product, ...own, ...recipe.inputs, ...listedInputs(join(folder, 'inputs.d'))];
  const stamps = Object.fromEntries(paths.map((path) => [path, stampOfFile(path)]));
  fs.writeFileSync(join(folder, sealFile), JSON.stringify({ stamps, checksum: await checksumOf(product) } as Seal));
}

/** Does nothing if it is there, or another process is making it. */
export async function make(order: Order): Promise<void> {
  const { folder } = order;
  const unlock = tryLock(`${folder}.lock`) ?? tryLock(`${folder}.lock`);
  if (!unlock) return;
  try {
    if (validSeal(folder)) return;
    empty(folder);
    await fill(order);
  } catch (error) {
    empty(folder);
    // A kill or a full disk is an accident, and a compiler that refuses will refuse again.
    if (isCompileError(error) || (error as NodeJS.ErrnoException).code === 'ENOENT')
      fs.writeFileSync(join(folder, failureFile), messageOf(error));
  } finally {
    unlock();
  }
  trimStore(dirname(folder));
}
