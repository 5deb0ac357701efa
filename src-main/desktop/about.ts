import { app, dialog } from 'electron';
import { release } from 'node:os';
import manifest from '../../package.json' with { type: 'json' };

export const versions = {
  Tiltyard: manifest.version,
  Electron: process.versions.electron,
  Chromium: process.versions.chrome,
  Node: process.versions.node,
  System: `${process.platform} ${release()} ${process.arch}`,
};

export function showAbout(): void {
  const lines = Object.entries(versions).map((entry) => entry.join(' '));
  const detail = `${manifest.description}.\n\n${lines.join('\n')}`;
  void dialog.showMessageBox({ type: 'info', title: `About ${app.name}`, message: app.name, detail });
}
