import { app, BrowserWindow, dialog, type FileFilter, session } from 'electron';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { safeFileName, writeWhole } from '../platform/index.ts';
import { confinedPage } from './security.ts';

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

/** Prints a self-contained page from a hidden window, which has no preload script and so no way to the API. */
export async function printToPdf(html: string, landscape: boolean): Promise<Uint8Array> {
  const printing = session.fromPartition(`print-${randomUUID()}`);
  printing.protocol.handle(
    'tiltyard',
    () => new Response(html, { headers: { 'content-type': 'text/html; charset=utf-8' } }),
  );
  const window = new BrowserWindow({ show: false, webPreferences: { ...confinedPage, session: printing } });
  try {
    await window.loadURL('tiltyard://print/');
    await window.webContents.executeJavaScript('document.fonts.ready.then(() => {})');
    return await window.webContents.printToPDF({ landscape, pageSize: 'A4', printBackground: true });
  } finally {
    window.destroy();
    printing.protocol.unhandle('tiltyard');
  }
}
