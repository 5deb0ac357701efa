import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';
import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { safeFileName, writeWhole } from '../platform/index.ts';

interface SaveTarget {
  title: string;
  /** A suggestion, with its extension. It is often made of a contest's name, which may hold anything. */
  name: string;
  filters?: FileFilter[];
}

let lastFolder: string | undefined;

export async function askWhereToSave(
  window: BrowserWindow,
  { title, name, filters }: SaveTarget,
): Promise<string | null> {
  const extension = extname(name);
  const suggestion = safeFileName(name.slice(0, name.length - extension.length)) + extension;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title,
    filters,
    defaultPath: join(lastFolder ?? app.getPath('documents'), suggestion),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  lastFolder = dirname(filePath);
  // Linux's dialog adds no extension, and has not asked about replacing a file that has one.
  return extname(filePath) === '' && !existsSync(filePath + extension) ? filePath + extension : filePath;
}

export async function save(
  window: BrowserWindow,
  target: SaveTarget,
  make: () => Promise<Uint8Array>,
): Promise<string | null> {
  const path = await askWhereToSave(window, target);
  if (path) writeWhole(path, await make());
  return path;
}
