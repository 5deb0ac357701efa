import { app } from 'electron';
import { refreshMenu } from './menu.ts';
import { recentFiles } from './preferences.ts';

const kept = 12;

const allBut = (path: string): ReturnType<typeof recentFiles.read> =>
  recentFiles.read().filter((file) => file.path !== path);

export function addRecent(path: string, title: string): void {
  recentFiles.write([{ path, title, openedAt: Date.now() }, ...allBut(path)].slice(0, kept));
  app.addRecentDocument(path);
  refreshMenu();
}

export function forgetRecent(path: string): void {
  recentFiles.write(allBut(path));
  refreshMenu();
}
