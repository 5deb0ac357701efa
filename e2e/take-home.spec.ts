import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { stringProgram } from '../src-main/contest/testing/programs.ts';
import { expect, root, test } from './app.ts';
import { inOfflineBrowser } from './browser.ts';

test("a team's page and the standings work with no network, and show names as text", async ({ folder, write }) => {
  const file = join(folder, 'Spring cup.tiltyard');
  const env = { ...process.env, TILTYARD_HOME: join(folder, 'home') };
  const contest = (command: string, ...args: string[]) =>
    execFileSync(process.execPath, [join(root, 'bin', 'tiltyard.js'), 'contest', command, file, ...args], { env });
  const team = 'Zoë <img src=x>';
  contest('create', '--problem', 'string', 'maze', '--seed', '1');
  write('tests/1-short.txt', 'asd');
  write('tests/2-long.txt', 'tiltyard');
  contest('problem', 'set', 'string', '--test', join(folder, 'tests'));
  contest('submit', team, 'string', write('guess.c', stringProgram({ upTo: 3 })));
  contest('submit', 'Rival', 'string', write('rival.c', stringProgram()));
  contest('judge');
  const [page] = JSON.parse(String(contest('take-home', join(folder, 'pages'), '--team', team, '--json'))).pages;

  await inOfflineBrowser(page, async (browser) => {
    await expect(browser.page.getByRole('heading', { level: 1 })).toHaveText(team);
    await expect(browser.page.getByText('Rank 2 of 2')).toBeVisible();
    await expect(browser.page.getByRole('heading', { name: /2-long/ })).toBeVisible();
    await expect(browser.page.locator('[aria-current=step]')).toContainText('! ujmuzbse');
    await browser.screenshots('take-home');
    await browser.expectAccessible();
    await browser.page.getByRole('button', { name: /1-short/ }).click();
    await expect(browser.page.getByRole('main').getByText('Accepted').first()).toBeVisible();
  });

  await inOfflineBrowser(write('standings.html', contest('standings', '--html')), async (browser) => {
    await expect(browser.page.getByRole('rowheader')).toHaveText(['Rival', team]);
    await browser.screenshots('standings-page');
    await browser.expectAccessible();
  });
});
