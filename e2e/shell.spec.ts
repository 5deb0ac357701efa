import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';
import { stringProgram } from './programs.ts';

test('the page is confined, and the window remembers its theme and size', async ({ launch }) => {
  const app = await launch();
  const { page, electron } = app;

  await test.step('it has no Node, no network and nowhere to go', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests)));
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    try {
      expect(
        await page.evaluate(() => [typeof require, typeof process, Object.keys((window as any).tiltyard)]),
      ).toEqual(['undefined', 'undefined', ['pathOf']]);
      await expect(page.evaluate((url) => fetch(url), url)).rejects.toThrow();
      await expect(electron.evaluate(({ net }, url) => net.fetch(url), url)).rejects.toThrow(/BLOCKED/);
      expect(await page.evaluate((url) => window.open(url), url)).toBeNull();
      expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
      expect(requests).toBe(0);
    } finally {
      server.close();
    }
    expect(app.errors.splice(0).join()).toContain('Content Security Policy');
  });

  await electron.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu()!.items.flatMap(({ submenu }) => submenu!.items);
    items.find(({ label }) => label === '&Settings')!.click();
  });
  await page.getByRole('radio', { name: 'Dark' }).click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(page.getByRole('term').filter({ hasText: 'Electron' })).toBeVisible();
  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1000, 700));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(1000);
  await app.close();

  const again = await launch();
  await expect(again.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await again.page.evaluate(() => innerWidth)).toBe(1000);
});

test('one window takes further files, outlives its service, and guards a live contest', async ({
  launch,
  folder,
  write,
}) => {
  const [mine, theirs] = [join(folder, 'my contest é.tiltyard'), join(folder, 'theirs.tiltyard')];
  tiltyard(folder, 'contest', 'create', mine, '--problem', 'string');
  tiltyard(folder, 'contest', 'submit', mine, 'Anna', 'string', write('string.c', stringProgram('Anna')));
  copyFileSync(mine, theirs);
  const app = await launch([theirs]);
  const { page, electron } = app;
  const { row, press, tab } = contestScreen(app);

  await test.step("someone else's contest runs nothing until it is allowed to", async () => {
    await expect(page.getByText('This contest was made elsewhere.')).toBeVisible();
    await expect(page.getByRole('group', { name: 'Queue' })).toHaveText('Not judging: 1 submission waiting');
    await app.screenshots('untrusted');
    await press('Allow its programs to run');
    await expect(row('Anna').getByRole('cell').nth(1)).toHaveText('100');
  });

  await test.step('a file that is not a contest is refused, and left alone', async () => {
    const notes = write('notes.tiltyard', 'my notes');
    await app.drop(page.getByRole('navigation', { name: 'Main' }), notes);
    await expect(page.getByRole('alert')).toContainText('notes.tiltyard could not be opened');
    await app.screenshots('refused');
    expect(readFileSync(notes, 'utf8')).toBe('my notes');
  });

  await test.step('the command line hands its file to the open window', async () => {
    tiltyard(folder, mine);
    await expect(page.getByRole('heading', { name: 'my contest é' })).toHaveAttribute('title', mine);
    await expect(row('Anna').getByRole('cell').nth(1)).toHaveText('100');
  });

  await test.step('a service that dies is replaced', async () => {
    await electron.evaluate(({ app }) => {
      process.kill(app.getAppMetrics().find(({ name }) => name === 'Tiltyard service')!.pid, 'SIGKILL');
    });
    await expect(page.getByText(/has been restarted/).first()).toBeVisible();
    tiltyard(folder, 'contest', 'submit', mine, 'Ben', 'string', join(folder, 'string.c'));
    await expect(row('Ben').getByRole('cell').nth(1)).toHaveText('100');
    expect(readFileSync(join(folder, 'home', 'logs', 'tiltyard.log'), 'utf8')).toContain('stopped unexpectedly');
  });

  await test.step('while the clock runs, the machine stays awake and quitting asks first', async () => {
    const staysAwake = () => electron.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0));
    expect(await staysAwake()).toBe(false);
    await tab('Set-up');
    await page.getByRole('switch', { name: 'Run against a clock' }).click();
    await press('Save');
    await press('Change the clock');
    await press('Start now');
    await expect.poll(staysAwake).toBe(true);
    const question = await electron.evaluate(
      ({ app, dialog }) =>
        new Promise((asked) => {
          dialog.showMessageBox = async (...args: any[]) => (
            asked(args[1].message),
            { response: 0, checkboxChecked: false }
          );
          app.quit();
        }),
    );
    expect(question).toBe('Quit while “my contest é” is live?');
    await tab('Teams');
    await expect(page.getByRole('rowheader')).toHaveText(['Anna', 'Ben']);
  });
});
