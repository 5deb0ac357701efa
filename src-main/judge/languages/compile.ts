import { delimiter, dirname, join, sep } from 'node:path';
import { formatMs, formatNumber } from '../../../src-shared/format.ts';
import type { Language } from '../../../src-shared/language.ts';
import type { Limits } from '../../../src-shared/run.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import type { Backend } from '../backends/backend.ts';
import { type Ending, succeeded } from '../ending.ts';
import { Refusal } from '../job.ts';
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
  if (succeeded(ending)) return;
  if (ending.startError) throw new Refusal('JE', `The judge could not start ${argv[0]}: ${ending.startError}`);
  const output = excerpt(`${ending.stderr}\n${ending.stdout}`, folder);
  const advice = hints.filter(({ pattern }) => new RegExp(pattern).test(output)).map((hint) => hint.advice);
  const silence = output
    ? ''
    : `The compiler ended with ${ending.signal ?? `status ${ending.exitCode}`}, and said nothing.`;
  const headline = overrun(ending, limits) ?? (advice.join(' ') || silence || 'It does not compile.');
  throw new Refusal('CE', `${headline}\n${output}`.trim());
}
