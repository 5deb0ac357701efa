import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { refusalCause } from './files.ts';
import { homePath } from './home.ts';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** The folder of package.json, whether this code runs from its source or from out/. */
export const appRoot = findRoot(import.meta.dirname);

/** A file that `npm run build` made. */
export function builtPath(...parts: string[]): string {
  return join(appRoot, 'out', ...parts);
}

function unusableHome(error: unknown): UserError {
  const cause = refusalCause(error)?.split('. ')[0] ?? messageOf(error);
  const advice = 'Mend that, or set TILTYARD_HOME to a folder where you may write.';
  return new UserError(`Tiltyard cannot use its own folder, ${homePath()}: ${cause}. ${advice}`, { cause: error });
}

/** A message for the user, if the system refused to write somewhere in the per-user folder. Any other error as it is. */
export function explainedAtHome(error: unknown): unknown {
  const { code = '', path = '' } = (error ?? {}) as NodeJS.ErrnoException;
  const refused = ['EROFS', 'EACCES', 'EPERM', 'ENOSPC', 'EDQUOT', 'ENOTDIR'].includes(code);
  return refused && path.startsWith(homePath() + sep) ? unusableHome(error) : error;
}

/** A folder inside the per-user one, made if need be. Only its owner may read it, since it holds secret tests. */
export function homeFolder(...parts: string[]): string {
  const folder = resolve(homePath(), ...parts);
  try {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
    // Asked to make several at once, Node calls a read-only disk a missing file.
    let existing = folder;
    while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
    accessSync(existing, constants.W_OK);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  } catch (error) {
    throw unusableHome(error);
  }
}

/** For those who would fail to write there without saying why, as SQLite and Chromium do. */
export function writableHomeFolder(...parts: string[]): string {
  const folder = homeFolder(...parts);
  try {
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (error) {
    throw unusableHome(error);
  }
}

/** How to start the Node that this process runs on, which may be Electron's. */
export function nodeCommand(): { argv: string[]; env: Record<string, string> } {
  return {
    argv: [process.execPath, '--disable-warning=ExperimentalWarning'],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}
