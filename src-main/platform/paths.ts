import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** The folder of package.json, whether this code runs from its source or from out/. */
export const appRoot = findRoot(import.meta.dirname);

/** A file that `npm run build` made. */
export function builtPath(...parts: string[]): string {
  return join(appRoot, 'out', ...parts);
}

function defaultHome(): string {
  if (process.platform === 'win32') return join(process.env.APPDATA ?? homedir(), 'Tiltyard');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Tiltyard');
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'tiltyard');
}

/** A folder inside the per-user one, made if need be. Only its owner may read it, since it holds secret tests. */
export function homeFolder(...parts: string[]): string {
  const folder = resolve(process.env.TILTYARD_HOME || defaultHome(), ...parts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** How to start the Node that this process runs on, which may be Electron's. */
export function nodeCommand(): { argv: string[]; env: Record<string, string> } {
  return {
    argv: [process.execPath, '--disable-warning=ExperimentalWarning'],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}
