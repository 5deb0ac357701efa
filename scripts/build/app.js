import { resolveConfig } from 'electron-vite';
import { build } from 'vite';
import { root } from '../setup/shell.js';

/** Builds some of electron-vite's three parts: main, preload and renderer. */
export async function buildApp(parts) {
  process.env.NODE_ENV = 'production';
  process.env.NODE_ENV_ELECTRON_VITE = 'production';
  const { config } = await resolveConfig({ root, logLevel: 'warn' }, 'build', 'production');
  for (const part of parts) await build(config[part]);
}
