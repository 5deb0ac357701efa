import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, sep } from 'node:path';
import { promisify } from 'node:util';
import type { Language } from '../../../src-shared/language.ts';
import { homeFolder, nodeCommand } from '../../platform/index.ts';
import { Refusal } from '../job.ts';

/** A compiler or an interpreter on this machine. */
export interface Tool {
  path: string;
  /** Changes when the tool is replaced. */
  identity: string;
  /** Its installation. */
  readable: string[];
  env: Record<string, string>;
}

export const executableName = (name: string): string => (process.platform === 'win32' ? `${name}.exe` : name);

/** PATH, then the places that a shell's profile adds to it, which an app started from the desktop never sees. */
function searchFolders(): string[] {
  const { PATH = '', JAVA_HOME } = process.env;
  const usual = [
    join(homedir(), '.cargo', 'bin'),
    join(homedir(), '.pyenv', 'shims'),
    '/usr/local/go/bin',
    '/opt/homebrew/bin',
  ];
  return [...PATH.split(delimiter), ...(JAVA_HOME ? [join(JAVA_HOME, 'bin')] : []), ...usual].filter(isAbsolute);
}

function isCommand(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    // These stand in for compilers, and need a cache or a network that the sandbox does not give.
    return statSync(path).isFile() && !/^(s?ccache|distcc|icecc)$/.test(basename(realpathSync(path)));
  } catch {
    return false;
  }
}

/** The version manager that a command is only a shim of, such as pyenv or rustup. */
function managerOf(path: string): string | undefined {
  const folder = dirname(path);
  if (basename(folder) === 'shims') {
    const manager = basename(dirname(folder)).replace(/^\./, '');
    return [join(dirname(folder), 'bin'), ...searchFolders()].map((place) => join(place, manager)).find(isCommand);
  }
  return basename(path) === executableName('rustc')
    ? [join(folder, executableName('rustup'))].find(isCommand)
    : undefined;
}

/** A shim starts processes and reads the user's settings, so it cannot run confined. Its manager names the real tool. */
async function behindShim(path: string): Promise<string | null> {
  const manager = managerOf(path);
  if (!manager) return path;
  // A manager obeys files in its working folder, which might be a stranger's.
  const options = { cwd: existsSync(homedir()) ? homedir() : sep, timeout: 60_000 };
  return promisify(execFile)(manager, ['which', basename(path)], options).then(
    ({ stdout }) => (isCommand(stdout.trim()) ? stdout.trim() : null),
    () => null,
  );
}

function installationOf(path: string): string[] {
  const real = realpathSync(path);
  const root = dirname(dirname(real));
  const holds = (folder: string): boolean => (folder + sep).startsWith(join(root, sep));
  // The folder above bin/ is the tool's own, unless it is the user's or the system's: think of ~/.local/bin.
  const shared = [join(homedir(), '.local', 'share'), homeFolder(), '/usr/local'].some(holds);
  const own =
    basename(dirname(real)) === 'bin' && !shared && ['lib', 'pkg'].some((part) => existsSync(join(root, part)));
  const virtual = join(dirname(dirname(path)), 'pyvenv.cfg');
  const environment = existsSync(virtual) ? [virtual, join(dirname(virtual), 'lib')] : [];
  return [...(own ? [root] : [real, join(root, 'lib')]), ...environment].filter((place) => existsSync(place));
}

function toolAt(path: string): Tool {
  const { size, mtimeMs } = statSync(path);
  return { path, identity: `${realpathSync(path)} ${size} ${mtimeMs}`, readable: installationOf(path), env: {} };
}

let libraries: string[] | undefined;

/** The shared libraries that this process has loaded. Those of conda's Node, or of Homebrew's, lie outside /usr. */
function ownLibraries(): string[] {
  if (process.platform !== 'linux') return [];
  libraries ??= [...new Set(readFileSync('/proc/self/maps', 'utf8').match(/\/.*\.so[.\d]*$/gm))];
  return libraries.filter((path) => !/^(\/usr)?\/lib(64)?\//.test(path));
}

/** The Node that Tiltyard runs on. Of Electron's folder it gets only the runtime's files: a user's may lie there too. */
export function ownNode(): Tool {
  const { argv, env } = nodeCommand();
  const { LD_LIBRARY_PATH } = process.env;
  const folder = dirname(argv[0]);
  const parts = process.versions.electron
    ? readdirSync(folder).filter((name) => /\.(so[.\d]*|dat|bin)$/.test(name))
    : [];
  return {
    ...toolAt(argv[0]),
    readable: [argv[0], ...parts.map((name) => join(folder, name)), ...ownLibraries()],
    // Node does not start if OpenSSL's settings are there and cannot be read.
    env: {
      ...env,
      ...(process.platform === 'linux' && { OPENSSL_CONF: '/dev/null' }),
      ...(LD_LIBRARY_PATH && { LD_LIBRARY_PATH }),
    },
  };
}

/** Finds the first of some names, written `gcc|clang`, looking in the `preferred` folders before PATH. */
export async function findTool(names: string, preferred: string[] = []): Promise<Tool | null> {
  if (names === '{node}') return ownNode();
  for (const name of names.split('|')) {
    const places = isAbsolute(name)
      ? [name]
      : [...preferred, ...searchFolders()].map((folder) => join(folder, executableName(name)));
    for (const place of places.filter(isCommand)) {
      const path = await behindShim(place);
      if (path) return toolAt(path);
    }
  }
  return null;
}

/** A language's tools. One is null where the command starts with something that the build makes. */
export interface Toolchain {
  compiler: Tool | null;
  runtime: Tool | null;
  all: Tool[];
}

export async function findToolchain(language: Language): Promise<Toolchain> {
  const need = async (names: string | undefined, preferred?: string[]): Promise<Tool | null> => {
    if (!names || (names.startsWith('{') && names !== '{node}')) return null;
    const tool = await findTool(names, preferred);
    if (tool) return tool;
    const advice = language.install ?? 'Install it, or correct the command in the settings.';
    throw new Refusal(
      'JE',
      `${language.name} needs ${names.split('|')[0]}, which the judge’s machine lacks. ${advice}`,
    );
  };
  const compiler = await need(language.compile?.[0]);
  // The java beside a javac is the one that can run its classes.
  const beside = compiler ? [dirname(realpathSync(compiler.path))] : [];
  const runtime = language.run[0] === language.compile?.[0] ? compiler : await need(language.run[0], beside);
  const helpers = await Promise.all((language.needs ?? []).map((names) => need(names)));
  return { compiler, runtime, all: [compiler, runtime, ...helpers].filter((tool) => tool !== null) };
}

/** The paths that a row of the table names, as far as they exist. */
export function extraReadable(language: Language): string[] {
  return (language.readable ?? []).flatMap((path) => {
    if (!path.endsWith('*')) return existsSync(path) ? [path] : [];
    const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
    return names.map((name) => join(dirname(path), name)).filter((found) => found.startsWith(path.slice(0, -1)));
  });
}
