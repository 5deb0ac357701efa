// For the suites that time the command line on files of their own.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtPath, homeFolder, nodeCommand } from '../src-main/platform/index.ts';

export function write(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Runs the real command, so its start counts too. Returns what it printed. A rejected program is no failure. */
export function tiltyard(...args: string[]): string {
  const { argv, env } = nodeCommand();
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(
    argv[0],
    [...argv.slice(1), builtPath('main', 'cli.js'), ...args],
    options,
  );
  if (status !== 0 && status !== 1) throw new Error(`tiltyard ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

/** Waits for what earlier builds have asked to have precompiled in the background. */
export async function precompiled(): Promise<void> {
  const store = homeFolder('cache', 'precompiled');
  const isMade = (name: string): boolean =>
    ['seal.json', 'failure'].some((file) => existsSync(join(store, name, file)));
  for (let waitedMs = 0; ; waitedMs += 200) {
    const names = readdirSync(store);
    if (!names.some((name) => name.endsWith('.lock')) && (names.every(isMade) || waitedMs > 5000)) return;
    await sleep(200);
  }
}
