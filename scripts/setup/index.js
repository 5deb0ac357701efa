import { ensureElectron } from './electron.js';
import { ensureModules } from './modules.js';
import { SetupError } from './shell.js';
import { ensureSystemPackages } from './system.js';

/** Brings a fresh machine to the point where the project builds. Quick when there is nothing to do. */
export function setUp(purposes) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetupError(`Node 20.19 or later is needed, and this is ${process.versions.node}. Install a newer one.`);
  }
  ensureSystemPackages(purposes);
  ensureModules();
  ensureElectron();
}
