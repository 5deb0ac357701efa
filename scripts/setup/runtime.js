import { ensureElectron } from './electron.js';
import { isRoot } from './shell.js';

const quiet = ['--disable-warning=ExperimentalWarning'];

/** Electron's own Node, as [command, args, options] for `run`. It has SQLite, and runs TypeScript as it is. */
export function electronNode(args, env = {}) {
  return [ensureElectron(), [...quiet, ...args], { env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: '1' } }];
}

/** The window, as [command, args, options] for `run`. Chromium refuses to sandbox itself as root. */
export function electronApp(appFolder, args) {
  const env = { ...process.env };
  delete env.ELECTRON_RUN_AS_NODE;
  return [ensureElectron(), [...(isRoot ? ['--no-sandbox'] : []), appFolder, ...args], { env }];
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
