import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, root, type App } from './app.ts';

/** Runs the command line with the home that the test's app has, and gives what it printed. */
export function tiltyard(folder: string, ...args: string[]) {
  const env = { ...process.env, TILTYARD_HOME: join(folder, 'home') };
  return execFileSync(process.execPath, [join(root, 'bin', 'tiltyard.js'), ...args], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** The parts of a contest's screen that most tests touch. */
export function contestScreen({ page }: App) {
  const board = page.getByRole('table', { name: 'Leaderboard' });
  return {
    board,
    teams: board.getByRole('rowheader').locator('bdi'),
    row: (team: string) => board.getByRole('row').filter({ has: page.getByText(team, { exact: true }) }),
    dialog: page.getByRole('dialog'),
    press: (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click(),
    tab: (name: string) => page.getByRole('navigation', { name: 'Contest' }).getByRole('link', { name }).click(),
    async choose(menu: string, item: string) {
      await page.getByRole('button', { name: menu, exact: true }).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    judged: () => expect(page.getByText('Nothing waits to be judged')).toBeVisible({ timeout: 200_000 }),
  };
}
