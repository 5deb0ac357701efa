import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runOrFail, say } from './shell.js';

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

/** Installs the npm packages, unless npm's record of node_modules has each one that the lock file wants. */
export function ensureModules() {
  const installed = packagesIn(join(root, 'node_modules', '.package-lock.json'));
  const wanted = Object.entries(packagesIn(join(root, 'package-lock.json')));
  const isThere = ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version;
  if (wanted.every(isThere)) return;

  say('installing npm packages');
  runOrFail('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
}
