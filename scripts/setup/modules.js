import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runOrFail, say } from './shell.js';

/** Installs the npm packages, unless the ones there came from this very lock file. */
export function ensureModules() {
  const stamp = join(root, 'node_modules', '.tiltyard-lock');
  const wanted = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  say('installing npm packages');
  runOrFail('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
  writeFileSync(stamp, wanted);
}
