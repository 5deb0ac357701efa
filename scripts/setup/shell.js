import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = join(dirname(fileURLToPath(import.meta.url)), '..', '..');
export const isRoot = process.getuid?.() === 0;

/** A failure whose message already tells the user what to do. */
export class SetupError extends Error {}

export function say(message) {
  console.error(`tiltyard: ${message}`);
}

/** Runs a command in the checkout, on this terminal, and returns its exit status. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) throw new SetupError(`could not start ${command}: ${error.message}`);
  return status ?? 1;
}

export function runOrFail(command, args, options = {}) {
  const status = run(command, args, options);
  if (status !== 0) throw new SetupError(`${[command, ...args].join(' ')} failed with status ${status}`);
}

/** The command's standard output, or null if it failed. */
export function capture(command, args, options = {}) {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1 << 26, ...options });
  return status === 0 ? stdout : null;
}

export function onPath(name) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, name), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** Runs a script's body; what it returns is the exit status. */
export async function script(body) {
  try {
    process.exitCode = (await body()) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 2;
  }
}
