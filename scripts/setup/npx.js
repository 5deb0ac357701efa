import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

/** `npx tiltyard` in a checkout links it anew on every call, and runs its install scripts. A built one needs none. */
export const isNpxInBuiltCheckout =
  process.env.npm_command === 'exec' &&
  ['scripts/build.js', 'out/main/cli.js'].every((file) => existsSync(join(root, file)));
