import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';

test('a small window keeps its place, its secrets and its numbers straight', async ({ launch, folder, write }) => {
  const file = join(folder, 'class.tiltyard');
  const maze = write('m.txt', '5 2 256\n.....\n####.\n.....\n.####\n.....\n');
  const cli = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  cli('create', '--problem', 'maze');
  cli('problem', 'set', 'maze', '--test', maze);
  cli('submit', 'Slow', 'maze', 'ref:simple');
  cli('submit', 'Quick', 'maze', 'ref:best');
  cli('judge');
  const app = await launch([file]);
  const { page } = app;
  const screen = contestScreen(app);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1366, 660));
  const run = (name: RegExp) => page.getByRole('region', { name });

  await test.step('Back from a replay finds the leaderboard as it was searched, and a reload as it was rewound', async () => {
    await page.getByRole('searchbox').pressSequentially('Slow');
    await screen
      .row('Slow')
      .getByRole('button', { name: /rounds/ })
      .hover();
    await screen.row('Slow').getByText('vs').click();
    await screen.press('Back');
    await expect(screen.teams).toHaveText(['Slow']);
    await screen.press('Go back in time');
    await expect(page.getByRole('slider')).toBeVisible();
    await expect(async () => {
      await page.getByRole('slider').press('End');
      await page.getByRole('slider').press('PageDown');
      await expect(page).toHaveURL(/at=[1-9]/, { timeout: 2000 });
    }).toPass();
    const time = (await page.getByRole('slider').getAttribute('aria-valuetext'))!;
    await page.reload();
    await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', time);
    await screen.tab('Leaderboard');
    await expect(screen.teams).toHaveCount(2);
    await expect(page.getByRole('slider')).toBeHidden();
  });

  await test.step("points in a contest never stand beside a problem's own, and a saved page has the same", async () => {
    await expect(screen.row('Slow')).toContainText(/\d rounds/);
    const { points } = JSON.parse(cli('submission', '1', '--json'));
    expect(points).toBeLessThan(100);
    await screen.tab('Runs');
    await page
      .getByRole('row', { name: /Slow/ })
      .getByRole('link', { name: /Replay/ })
      .first()
      .click();
    const shown = `${Number(points.toFixed(2))} points`;
    await expect(run(/Slow/)).toContainText(shown);
    await app.answerSaveDialog(join(folder, 'saved.replay'));
    await screen.choose('Save', 'Replay file…');
    await screen.choose('Compare with', 'Run ref:baseline');
    await expect(run(/baseline/)).toContainText('CPU in all');
    await expect(page.locator('main')).not.toContainText('points');
    await expect(page.getByRole('button', { name: 'Hide the secret' })).toBeInViewport({ ratio: 1 });
    await app.screenshots('small-side-by-side');
    await app.goto(
      `/replay?source=${encodeURIComponent(JSON.stringify({ kind: 'file', path: join(folder, 'saved.replay') }))}`,
    );
    await expect(page.locator('main')).toContainText(shown);
  });

  await test.step('a replay file that changes is shown anew, and its page names no folder', async () => {
    const program = write('private-folder/bot.py', 'print("! zz", flush=True)');
    expect(() =>
      tiltyard(folder, 'judge', 'string', program, '--test', write('t.txt', 'qq'), '--replays', join(folder, 'runs')),
    ).toThrow();
    copyFileSync(join(folder, 'runs', 't.replay'), join(folder, 'saved.replay'));
    await expect(run(/bot/)).toContainText('"q" there');
    await screen.press('Hide the secret');
    await expect(run(/bot/)).not.toContainText('"q"');
    await app.answerSaveDialog(join(folder, 'page.html'));
    await screen.choose('Save', 'Web page that plays it…');
    await expect(page.getByText('Saved page.html.', { exact: true })).toBeVisible();
    expect(readFileSync(join(folder, 'page.html'), 'utf8')).not.toContain('private-folder');
  });

  await test.step('an error page has a way back', async () => {
    await page.getByRole('link', { name: 'Play it yourself' }).click();
    await expect(page.getByLabel('Your command')).toBeVisible();
    await app.goto('/replay?source=nothing');
    await screen.press('Back');
  });

  await test.step('a game by hand keeps its secret, and outlasts a reload', async () => {
    const question = (await page.getByLabel('Your command').getAttribute('placeholder'))!;
    for (const line of [question, question.replace('?', '!')]) {
      await page.getByLabel('Your command').fill(line);
      await page.keyboard.press('Enter');
    }
    await expect(page.getByText('That is not it.')).toBeVisible();
    await page.reload();
    await expect(page.getByText('That is not it.')).toBeVisible();
    await expect(page.locator('main')).not.toContainText(/"[a-z]" there/);
  });

  await test.step('a double click starts a comparison, and its form outlasts a reload', async () => {
    await page.getByRole('link', { name: 'Compare' }).click();
    await screen.press('Try it with two bundled solvers');
    await expect(page.getByText('The result was clear')).toBeVisible({ timeout: 200_000 });
    await page.reload();
    await page.getByLabel('Stop', { exact: true }).selectOption('At a count');
    await page.getByLabel('Tests', { exact: true }).fill('24');
    await page.getByRole('button', { name: 'Compare', exact: true }).dblclick({ delay: 50 });
    await expect(page.getByText('Played 24 tests')).toBeVisible({ timeout: 200_000 });
    await expect(page.getByRole('heading', { name: 'Guess the string' })).toBeVisible();
    const last = page.getByRole('link', { name: 'Side by side' }).last();
    await last.click();
    await screen.press('Back');
    await expect(last).toBeInViewport();
    await page.getByLabel('Tests', { exact: true }).fill('25');
    await expect(page.getByText('The form has changed since.')).toBeAttached();
  });
});
