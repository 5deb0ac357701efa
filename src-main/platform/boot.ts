/*
 * out/main/cli.js and worker.js are both this file. It runs the CommonJS in the folder of the same name, with the
 * bytecode that an earlier run kept. Node's own compile cache would hold only each file's top level, and its loader of
 * ES modules takes longer than a short run's tests.
 */
import type { Script } from 'node:vm';
import { homePath, warmEvent } from './home.ts';

// An import would read every export, and so load all that these load lazily.
const fs = process.getBuiltinModule('node:fs');
const { basename, dirname, join } = process.getBuiltinModule('node:path');
const vm = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

const name = basename(import.meta.filename, '.js');
const folder = join(import.meta.dirname, name);
const store = join(homePath(), 'cache', 'bytecode', `${name}-${process.versions.v8}`);
const modules = new Map<string, { exports: unknown }>();
const unkept: { file: string; script: Script; sourceSum: number }[] = [];

/** V8 trusts what it is given, so each file starts with a checksum of the source and the bytecode together. */
function keptFor(file: string, sourceSum: number): Buffer | undefined {
  try {
    const kept = fs.readFileSync(join(store, file));
    return kept.readUInt32LE() === crc32(kept.subarray(4), sourceSum) ? kept.subarray(4) : undefined;
  } catch {
    return undefined;
  }
}

function keep(): void {
  // Whoever made the per-user folder has chosen who may read it.
  if (unkept.length === 0 || !fs.existsSync(dirname(dirname(store)))) return void (unkept.length = 0);
  try {
    fs.mkdirSync(store, { recursive: true, mode: 0o700 });
    for (const { file, script, sourceSum } of unkept.splice(0)) {
      const kept = Buffer.concat([Buffer.alloc(4), script.createCachedData()]);
      kept.writeUInt32LE(crc32(kept.subarray(4), sourceSum));
      fs.writeFileSync(join(store, file), kept);
    }
  } catch {
    // The next start compiles again.
  }
}

function load(id: string): unknown {
  if (!id.startsWith('./'))
    return process.getBuiltinModule(id) ?? process.getBuiltinModule('node:module').createRequire(import.meta.url)(id);
  const file = id.slice(2);
  const known = modules.get(file);
  if (known) return known.exports;

  const filename = join(folder, file);
  const source = fs.readFileSync(filename);
  const sourceSum = crc32(source);
  const cachedData = keptFor(file, sourceSum);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {'use strict';${source.toString()}\n})`;
  const script = new vm.Script(wrapped, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) unkept.push({ file, script, sourceSum });
  const module = { exports: {} };
  modules.set(file, module);
  script.runInThisContext()(module.exports, load, module, filename, folder);
  return module.exports;
}

process.on(warmEvent, keep);
load('./index.cjs');
