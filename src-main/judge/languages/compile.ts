import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, sep } from 'node:path';
import { formatMs, formatNumber } from '../../../src-shared/format.ts';
import type { Language } from '../../../src-shared/language.ts';
import type { Limits } from '../../../src-shared/run.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import { removeIfPossible } from '../../platform/index.ts';
import type { Backend } from '../backends/backend.ts';
import { type Ending, succeeded, wasKilled } from '../ending.ts';
import { fullDisk, Refusal } from '../job.ts';
import type { Shortcut } from './precompiled/shortcut.ts';
import type { Tool } from './tools.ts';

export const usualCompileLimits: Limits = { cpuMs: 15_000, memoryMb: 1024 };
const maxOutputBytes = 256 * 1024;
const maxDiskBytes = 512 * 1024 * 1024;
const shown = { lines: 50, lineLength: 300 };

export interface Compilation {
  argv: string[];
  env?: Record<string, string>;
  /** The build's folder. The compiler starts in its `source`. */
  folder: string;
  tools: Tool[];
  readable?: string[];
  writable?: string[];
  limits: Limits;
  hints?: Language['hints'];
}

function overrun({ exceeded }: Ending, limits: Limits): string | null {
  const cause = 'Look for endless templates or macros, a huge initialised array, or an #include that never ends.';
  if (exceeded === 'memory') return `Compiling took more than ${formatNumber(limits.memoryMb)} MB of memory. ${cause}`;
  if (exceeded === 'disk') return `The compiled program is too large. ${cause}`;
  if (exceeded === 'output') return 'The compiler wrote too many messages. These are the first.';
  return exceeded && `Compiling did not end within ${formatMs(limits.cpuMs)}. ${cause}`;
}

/** The start of what a compiler said, without this machine's paths. */
function excerpt(output: string, folder: string): string {
  const lines = output
    .replaceAll(join(folder, 'source') + sep, '')
    .replaceAll(folder + sep, '')
    .trim()
    .split(/\r?\n/);
  const kept = lines
    .slice(0, shown.lines)
    .map((line) => (line.length > shown.lineLength ? `${line.slice(0, shown.lineLength)}…` : line))
    .map((line) => escapeControls(line.replaceAll('\t', '    ')));
  return [...kept, ...(lines.length > shown.lines ? ['…'] : [])].join('\n');
}

/** All that GCC says when a process of its own is killed. */
const partKilled =
  /^\S+: fatal error: (\w+ signal terminated program \S+|ld terminated with signal 9 .*)\ncompilation terminated\.$/;

/** A source can make a compiler say anything, so the disk has to bear it out. */
function ranOutOfDisk(output: string, folder: string): boolean {
  if (!/no space left on device|not enough space|quota exceeded/i.test(output)) return false;
  return [folder, tmpdir()].map((path) => fs.statfsSync(path)).some((disk) => disk.bavail * disk.bsize < maxDiskBytes);
}

/** Where the kernel gives the supervisor no listener, a compiler cannot set a file's mode. No link is followed. */
function markPrograms(folder: string): void {
  try {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) markPrograms(path);
      else if (entry.isFile() && fs.lstatSync(path).nlink === 1) fs.chmodSync(path, 0o755);
    }
  } catch {
    // What a build has locked away or nested too deep, it has to do without.
  }
}

/** A compiler that was stopped at a limit. */
class Overrun extends Refusal {
  limit: Ending['exceeded'] = null;
}
class Killed extends Refusal {}

export const isCompileError = (error: unknown): error is Refusal => error instanceof Refusal && error.verdict === 'CE';

/**
 * Builds in an empty folder, and lets a compile error stand only if it is the program's: the machine has to pass
 * `check` just after it, and the error has to come again, since a compiler may have been killed or a disk freed.
 * Only the first go takes the shortcut, so no error is ever the shortcut's.
 */
export async function buildFairly(
  folder: string,
  build: (shortcut?: Shortcut | null) => Promise<void>,
  check?: () => Promise<void>,
  shortcut?: Shortcut | null,
): Promise<void> {
  try {
    await build(shortcut);
  } catch (error) {
    if (isCompileError(error)) await check?.();
    else if (!(error instanceof Killed)) throw error;
    // A sound shortcut takes memory, but only saves time.
    if (error instanceof Overrun && (!shortcut || (error.limit !== 'memory' && (await shortcut.isIntact()))))
      throw error;
    for (const name of fs.readdirSync(folder)) removeIfPossible(join(folder, name));
    // What it has locked away would be in the way of a second go.
    if (fs.readdirSync(folder).length > 0) throw error;
    await build();
    await shortcut?.isIntact();
  }
}

/** Runs a compiler, confined. Throws a Refusal that quotes it if it fails. */
export async function compile(compilation: Compilation, backend: Backend): Promise<void> {
  const { argv, env, folder, tools, readable = [], writable = [], limits, hints = [] } = compilation;
  const path = [
    ...tools.map((tool) => dirname(tool.path)),
    backend.sandboxed ? '/usr/local/bin:/usr/bin:/bin' : (process.env.PATH ?? ''),
  ];
  const ending = await backend.command({
    argv,
    cwd: join(folder, 'source'),
    env: Object.assign({ PATH: path.join(delimiter) }, ...tools.map((tool) => tool.env), env),
    readable: [...tools.flatMap((tool) => tool.readable), ...readable],
    writable: [folder, ...writable],
    mayStartProcesses: true,
    limits,
    maxOutputBytes,
    maxDiskBytes,
  });
  if (succeeded(ending)) return backend.sandboxed ? markPrograms(folder) : undefined;
  if (ending.startError) throw new Refusal('JE', `The judge could not start ${argv[0]}: ${ending.startError}`);
  const output = excerpt(`${ending.stderr}\n${ending.stdout}`, folder);
  if (ranOutOfDisk(output, folder)) throw new Refusal('JE', fullDisk);
  if (wasKilled(ending) || partKilled.test(output))
    throw new Killed('JE', 'The compiler was killed from outside. The judge’s machine may be short of memory.');
  const advice = hints.filter(({ pattern }) => new RegExp(pattern).test(output)).map((hint) => hint.advice);
  const silence = output
    ? ''
    : `The compiler ended with ${ending.signal ?? `status ${ending.exitCode}`}, and said nothing.`;
  const headline = overrun(ending, limits) ?? (advice.join(' ') || silence || 'It does not compile.');
  const message = `${headline}\n${output}`.trim();
  if (!ending.exceeded) throw new Refusal('CE', message);
  throw Object.assign(new Overrun('CE', message), { limit: ending.exceeded });
}
