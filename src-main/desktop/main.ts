import { RPCHandler } from '@orpc/server/message-port';
import { app, type BrowserWindow, dialog, nativeTheme } from 'electron';
import { resolve } from 'node:path';
import { z } from 'zod';
import { portNames } from '../../src-shared/contract/desktop.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { writableHomeFolder } from '../platform/index.ts';
import { tellWindow } from './events.ts';
import { askBeforeClosing } from './live.ts';
import { log } from './log.ts';
import { refreshMenu } from './menu.ts';
import { theme } from './preferences.ts';
import { desktopRouter } from './router.ts';
import { appUrl, confineApp } from './security.ts';
import { connectToService, startService, stopService } from './service-host.ts';
import { createWindow } from './window.ts';

/** Started as `electron FOLDER`, the first plain argument is the app itself. */
const givenFiles = process.argv
  .slice(1)
  .filter((arg) => !arg.startsWith('-'))
  .slice(process.defaultApp ? 1 : 0)
  .map((path) => resolve(path));

function open(paths: string[]): void {
  if (paths.length > 0) tellWindow({ type: 'open', paths });
}

/** Hands each port that the app's own page sends to whoever answers on it. */
function acceptPorts(window: BrowserWindow): void {
  const handler = new RPCHandler(desktopRouter);
  window.webContents.ipc.on('connect', ({ senderFrame, ports: [port] }, name: unknown) => {
    const wanted = z.enum(portNames).safeParse(name).data;
    if (!port || !wanted || senderFrame?.parent || !senderFrame?.url.startsWith(appUrl)) return;
    if (wanted === 'api') return connectToService(port);
    handler.upgrade(port, { context: { window } });
    port.start();
  });
}

async function start(): Promise<void> {
  log(`Tiltyard ${app.getVersion()} starts on Electron ${process.versions.electron}, ${process.platform}`);
  process.on('uncaughtException', (error) => log(`main: ${error.stack}`));
  confineApp();
  open(givenFiles);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('window-all-closed', () => app.quit());
  // Every way to quit comes by here, once the window has agreed to close.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void stopService().finally(() => app.exit());
  });

  await app.whenReady();
  startService();
  nativeTheme.themeSource = theme.read();
  refreshMenu();
  const window = createWindow();
  acceptPorts(window);
  askBeforeClosing(window);
  app.on('second-instance', (_event, _argv, _folder, files) => {
    open(z.array(z.string()).catch([]).parse(files));
    if (window.isMinimized()) window.restore();
    window.focus();
  });
}

async function refuseToStart(message: string): Promise<void> {
  console.error(message);
  // Before that, Linux shows no dialog, and a click on the icon would seem to do nothing.
  await app.whenReady();
  dialog.showErrorBox('Tiltyard cannot start', message);
  app.exit(2);
}

function launch(): void {
  try {
    app.setPath('userData', writableHomeFolder('window'));
  } catch (error) {
    return void refuseToStart(messageOf(error));
  }
  if (app.requestSingleInstanceLock(givenFiles)) void start();
  else app.quit();
}

launch();
