import { existsSync, statSync } from 'node:fs';
import type { Limits } from '../../../src-shared/run.ts';
import { type BlobSource, type BundleFile, settingsPath, unpackBundle } from '../../platform/index.ts';
import { isolation } from '../isolation.ts';
import type { ProgramRef } from '../job.ts';
import type { Runnable } from '../runnable.ts';
import { identify, type Identity, languageIdOf } from './identify.ts';
import { prepareBinary, prepareBuild, prepareScript } from './prepare-direct.ts';
import { prepareSource } from './prepare-source.ts';
import { Refusal } from './refusal.ts';
import type { Request } from './request.ts';
import { languageTable } from './table.ts';

export interface PrepareOptions {
  /** The limits that it will run under. A runtime's heap and stack follow them. */
  limits: Limits;
  portable: boolean;
  /** In place of the language's own. */
  compileLimits?: Limits;
  /** Files to lay over the program's, given its language's id. Equal keys must mean equal files. */
  include?: { key: string; files(language: string): readonly BundleFile[] };
}

function prepareAs(found: Identity, request: Request): Promise<Runnable> {
  if (found.kind === 'source') return prepareSource(request, found.language, found.sources);
  if (found.kind === 'binary') return prepareBinary(request, found.entry, found.info);
  if (found.kind === 'script') return prepareScript(request, found.entry, found.shebang);
  return prepareBuild(request, found.shebang);
}

async function prepare(program: ProgramRef, blobs: BlobSource, options: PrepareOptions): Promise<Runnable> {
  const table = languageTable();
  const own = unpackBundle(blobs.get(program.hash));
  const first = identify(own, table, program);
  const added = options.include?.files(languageIdOf(first)) ?? [];
  const files = [...own.filter((file) => !added.some(({ path }) => path === file.path)), ...added];
  const found = added.length > 0 ? identify(files, table, { ...program, language: languageIdOf(first) }) : first;

  const portable = (await isolation(options.portable)).runner === 'portable';
  const request = {
    ...program,
    files,
    memoryMb: options.limits.memoryMb,
    portable,
    compileLimits: options.compileLimits,
  };
  const runnable = await prepareAs(found, request);
  return { ...runnable, argv: [...runnable.argv, ...(program.args ?? [])] };
}

/** For this long, a program's further tests skip even the look at the tools and the cache on disk. */
const rememberedMs = 30_000;
const remembered = new Map<string, { until: number; outcome: Runnable | Refusal }>();
let settingsFile: string | undefined;

/**
 * Makes a program ready to start, compiling it unless that was done before.
 * Throws a Refusal, which carries the verdict: a CE, or a JE if the machine lacks a tool.
 */
export async function prepareProgram(
  program: ProgramRef,
  blobs: BlobSource,
  options: PrepareOptions,
): Promise<Runnable> {
  const settings = statSync((settingsFile ??= settingsPath()), { throwIfNoEntry: false });
  const key = JSON.stringify([{ ...program, name: '' }, options, settings?.ino, settings?.mtimeMs]);
  let known = remembered.get(key);
  if (
    !known ||
    known.until < Date.now() ||
    !(known.outcome instanceof Refusal || existsSync(known.outcome.readable[0]))
  ) {
    const outcome = await prepare(program, blobs, options).catch((error: unknown) => {
      if (error instanceof Refusal && error.verdict === 'CE') return error;
      throw error;
    });
    for (const [old, { until }] of remembered) if (until < Date.now()) remembered.delete(old);
    remembered.set(key, (known = { until: Date.now() + rememberedMs, outcome }));
  }
  if (known.outcome instanceof Refusal) throw known.outcome;
  return known.outcome;
}
