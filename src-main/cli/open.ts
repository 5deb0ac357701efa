import type { Command } from 'commander';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { appRoot, writableHomeFolder } from '../platform/index.ts';
import { Exit } from './output.ts';

/** An installed copy runs on its own Electron. From a checkout or npm, the launcher says where one is. */
function electronCommand(): string[] {
  const electron = process.env.TILTYARD_ELECTRON ?? (process.versions.electron && process.execPath);
  if (!electron)
    throw new UserError(`Electron, which shows the window, is not installed. Run "npm start" in ${appRoot}.`);
  const packaged = /[\\/]resources[\\/]app(\.asar)?$/i.test(appRoot);
  // Below the level of fatal errors, Chromium fills the terminal with remarks on the desktop.
  return [
    electron,
    '--log-level=3',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(packaged ? [] : [appRoot]),
  ];
}

async function openWindow(files: string[]): Promise<void> {
  const missing = files.find((file) => !existsSync(file));
  if (missing !== undefined) {
    throw new UserError(
      extname(missing) === '' && !/[\\/]/.test(missing)
        ? `"${missing}" is neither a command nor a file. "tiltyard --help" lists the commands.`
        : `Cannot open ${missing}: there is no such file. Check the path.`,
    );
  }
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new UserError('There is no display to open the window on. "tiltyard --help" lists what works without one.');
  }
  writableHomeFolder('window');
  const [command, ...args] = electronCommand();
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const window = spawn(command, [...args, ...files.map((file) => resolve(file))], { env, stdio: 'inherit' });
  const [status] = await once(window, 'exit');
  process.exitCode = status === 0 ? Exit.done : Exit.judgeFault;
}

export function openCommand(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the window (the default when no command is given)')
    .argument('[file...]', 'a contest, a replay, or two replays to set side by side')
    .action(openWindow);
}
