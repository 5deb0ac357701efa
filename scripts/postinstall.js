// Finishes an installation by npm, so that nothing needs the network afterwards. It never fails the installation.
import { buildSupervisor } from './build/supervisor.js';
import { ensureElectron, shareElectron } from './setup/electron.js';
import { isNpxInBuiltCheckout } from './setup/npx.js';
import { say, SetupError } from './setup/shell.js';
import { ensureSystemPackages } from './setup/system.js';

// The supervisor in a tarball was built for the machine that packed it, which may have another processor.
const steps = [() => ensureSystemPackages(['app']), buildSupervisor, ensureElectron, shareElectron];
for (const step of isNpxInBuiltCheckout ? [] : steps) {
  try {
    step();
  } catch (error) {
    say(error instanceof SetupError ? error.message : `a step of the installation failed: ${error.message}`);
  }
}
