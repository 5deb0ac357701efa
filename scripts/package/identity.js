import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/shell.js';

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** On Linux, Electron's own binary. `tiltyard` beside it is the command line, which also opens the window. */
export const executableName = 'tiltyard-window';

export const fileTypes = [
  { ext: 'tiltyard', name: 'Tiltyard contest', mimeType: 'application/x-tiltyard-contest', role: 'Editor' },
  { ext: 'replay', name: 'Tiltyard replay', mimeType: 'application/x-tiltyard-replay', role: 'Viewer' },
];
