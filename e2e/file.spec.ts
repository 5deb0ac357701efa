import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { electronArgs, expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';

test('the window follows its contest, writes nothing over it, restores it, and closes it on quitting', async ({
  folder,
  launch,
}) => {
  test.skip(process.platform === 'win32', 'Windows lets no one rename or delete a file that is open');
  const [first, file] = ['class', 'final'].map((name) => join(folder, `${name}.tiltyard`));
  tiltyard(folder, 'contest', 'create', first, '--problem', 'string', '--solver', 'ref:simple');
  const app = await launch([first]);
  const { page } = app;
  const { teams, tab, press, choose, judged } = contestScreen(app);
  await expect(teams).toHaveCount(1);
  await judged();

  await test.step('renamed, it goes on where the host was', async () => {
    await tab('Teams');
    renameSync(first, file);
    await expect(page).toHaveURL(/final\.tiltyard\/teams/);
    await expect(page.getByText(`It goes on as ${file}.`)).toBeVisible();
    await app.screenshots('file-moved');
    await press('Dismiss');
    await expect(page.getByText('It goes on as')).toBeHidden();
    tiltyard(folder, 'contest', 'submit', file, 'Anna', 'string', 'ref:simple');
    await tab('Leaderboard');
    await expect(teams).toHaveCount(2);
    await judged();
  });

  await test.step('a PDF is not saved over it', async () => {
    await app.answerSaveDialog(file);
    await choose('Export', 'PDF');
    await expect(page.getByText('is a contest, and was left as it is').first()).toBeVisible();
    expect(readFileSync(file, 'latin1')).toMatch(/^SQLite/);
  });

  await test.step('deleted, it says so, and is restored under its own name', async () => {
    rmSync(file);
    await expect(page.getByRole('alert').filter({ hasText: 'Nothing can be stored' })).toContainText('was deleted');
    await app.screenshots('file-lost');
    await press('Open again');
    await press('Look for backups');
    await app.answerSaveDialog(file);
    await page.getByRole('row', { name: 'When its file went missing' }).getByRole('button').click();
    await expect(teams).toHaveCount(2);
    await expect(page.getByText('could not be opened')).toBeHidden();
  });

  await test.step('Quit leaves one plain file', async () => {
    await tab('Set-up');
    await page.getByLabel('Room for replays').fill('64');
    await press('Save');
    const files = () => readdirSync(folder).filter((name) => name !== 'home');
    await expect.poll(files).toContain('final.tiltyard-wal');
    await Promise.all([app.electron.waitForEvent('close'), app.electron.evaluate(({ app }) => app.quit())]);
    expect(files()).toEqual(['final.tiltyard']);
  });
});

test('a per-user folder that cannot be used is named in a dialog', ({ write }) => {
  const electron = process.env.TILTYARD_ELECTRON ?? createRequire(import.meta.url)('electron');
  const onlooker = write(
    'onlooker.cjs',
    `const { app, dialog } = require('electron');
    dialog.showErrorBox = (_, text) => app.isReady() && require('fs').writeSync(1, text);`,
  );
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, TILTYARD_HOME: write('home', 'a file') };
  const { status, stdout } = spawnSync(electron, ['-r', onlooker, ...electronArgs], { env, timeout: 120_000 });
  expect([status, String(stdout)]).toEqual([2, expect.stringContaining('cannot use its own folder')]);
});
