import { _electron } from '@playwright/test';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { App, electronArgs, expect, root } from './app.ts';

/** Opens an HTML file in a bare browser with its network off. The page may ask for nothing else, and log no error. */
export async function inOfflineBrowser(file: string, use: (browser: App) => Promise<void>) {
  const inherited = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE');
  const electron = await _electron.launch({
    executablePath: process.env.TILTYARD_ELECTRON,
    args: [
      ...electronArgs.filter((arg) => arg !== root),
      `--user-data-dir=${file}.profile`,
      join(root, 'e2e', 'fixtures', 'browser.cjs'),
    ],
    env: Object.fromEntries(inherited) as Record<string, string>,
    colorScheme: null,

    timeout: 120_000,
  });
  try {
    const browser = new App(electron, await electron.firstWindow({ timeout: 120_000 }));
    const requests: string[] = [];
    browser.page.on('request', (request) => /^(data|blob|about):/.test(request.url()) || requests.push(request.url()));
    await browser.page.goto(pathToFileURL(file).href);

    await use(browser);
    expect(requests).toEqual([pathToFileURL(file).href]);
    expect(browser.errors).toEqual([]);
  } finally {
    await electron.close();
  }
}
