import { BrowserWindow, nativeTheme, screen } from 'electron';
import { join } from 'node:path';
import { appRoot, builtPath } from '../platform/index.ts';
import { log } from './log.ts';
import { windowState } from './preferences.ts';
import { appUrl, confinedPage } from './security.ts';

/** The remembered place is used only if a screen still shows it: the projector may be gone. */
function isOnScreen(x: number, y: number, width: number): boolean {
  return screen
    .getAllDisplays()
    .some(
      ({ workArea: area }) => x + width > area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
    );
}

export function createWindow(): BrowserWindow {
  const { x, y, width, height, maximized } = windowState.read();
  const window = new BrowserWindow({
    ...(x !== undefined && y !== undefined && isOnScreen(x, y, width) ? { x, y } : {}),
    width,
    height,
    minWidth: 860,
    minHeight: 560,
    title: 'Tiltyard',
    icon: join(appRoot, 'assets', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101219' : '#faf9f6',
    webPreferences: { ...confinedPage, preload: builtPath('preload', 'preload.cjs'), plugins: true },
  });
  if (maximized) window.maximize();
  window.on('close', () => windowState.write({ ...window.getNormalBounds(), maximized: window.isMaximized() }));
  window.webContents.on('console-message', ({ level, message }) => level === 'error' && log(`page: ${message}`));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    log(`the page stopped: ${reason}`);
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
  });
  void window.loadURL(appUrl);
  return window;
}
