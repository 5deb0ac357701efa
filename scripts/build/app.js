import { resolveConfig } from 'electron-vite';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../setup/shell.js';

/** Builds some of electron-vite's three parts: main, preload and renderer. */
export async function buildApp(parts) {
  process.env.NODE_ENV = 'production';
  process.env.NODE_ENV_ELECTRON_VITE = 'production';
  const { config } = await resolveConfig({ root, logLevel: 'warn' }, 'build', 'production');
  for (const part of parts) await build(config[part]);
  if (parts.includes('main')) copyTemplate();
}

/** The package that `tiltyard problem new` writes. */
function copyTemplate() {
  const target = join(root, 'out', 'template');
  rmSync(target, { recursive: true, force: true });
  cpSync(join(root, 'templates', 'problem'), target, { recursive: true });
}
