import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, root, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';
import { laptop, launchChromium, phone, Visitor } from './visitor.ts';

const kit = readFileSync(join(root, 'solvers', 'cycles', 'kit', 'main.py'), 'utf8');
/**
 * The starter kit, taught to keep room. It says what it plans, and after so many moves rides back into its own trail.
 * Up to then all these bots play alike, so on a field played from both seats the one that lasts longer cannot fall behind.
 */
const lasting = (moves: number, plan: string) => `import sys
print("${plan}", file=sys.stderr, flush=True)
made = []
${kit.slice(0, kit.lastIndexOf('print('))}def room(letter):
        reached = [after(riders[me], letter)]
        left = free - set(reached)
        for cell in reached:
            reached += left & {after(cell, move) for move in MOVES}
            left.difference_update(reached[-4:])
        return len(reached), reached[0] not in [after(riders[1 - me], move) for move in MOVES]
    made.append(max(safe, key=room, default="U") if len(made) < ${moves} else "DLUR"["URDL".index(made[-1])])
    print(made[-1], flush=True)
`;

test('two pupils’ bots go from their uploads to the ceremony', async ({ launch, folder, write }) => {
  test.skip(process.platform !== 'linux', 'Needs Linux: its site expects the sandbox.');
  test.setTimeout(480_000);
  const file = join(folder, 'Joust.tiltyard');
  const cli = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  cli('create', '--problem', 'cycles', '--games', '8', '--seed', 'joust', '--start', 'now', '--length', '60');
  const [host, browser] = await Promise.all([launch([file]), launchChromium()]);
  await host.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1366, 660));
  const screen = contestScreen(host);
  await screen.tab('Site');
  await host.page.getByRole('switch', { name: 'Open the site' }).click();
  await host.page.getByRole('switch', { name: 'Registration' }).click();
  const address = await host.page.getByLabel('Address', { exact: true }).innerText();

  try {
    const [ada, ben] = await Promise.all([Visitor.at(address, browser, laptop), Visitor.at(address, browser, phone)]);
    let uploads = 0;
    const choose = async (pupil: Visitor, source: string) => {
      await pupil.tab('Submit');
      await pupil.page.getByLabel('Program', { exact: true }).setInputFiles(write(`${++uploads}/bot.py`, source));
    };
    const games = (pupil: Visitor) => pupil.page.getByRole('group', { name: 'Games' });
    for (const [pupil, name] of [
      [ada, 'Ada'],
      [ben, 'Ben'],
    ] as const) {
      await pupil.press('No code? Register a team');
      await pupil.page.getByLabel('Team name').fill(name);
      await pupil.press('Register');
      await pupil.press('Continue');
    }

    await test.step('one tries her bot against a reference solver, and both upload', async () => {
      await choose(ada, lasting(45, 'Plan A'));
      await expect(ada.page.getByLabel('Opponent')).toContainText('ref:simple');
      await expect(ada.page.getByLabel('Test', { exact: true })).toContainText('A new field');
      await ada.look('bot-submit');
      await ada.press('Try it');
      await expect(ada.page.getByText(/It (won|drew|lost) against ref:simple/).first()).toBeVisible();
      await ada.look('bot-trial');
      await choose(ada, lasting(45, 'Plan A'));
      await ada.press('Submit');
      await ada.sees('Accepted');
      await choose(ben, lasting(15, 'Plan B'));
      await ben.press('Submit');
    });

    await test.step('each watches their own games, with only their own standard error', async () => {
      await expect(games(ada).getByText('Won', { exact: true })).toHaveCount(8);
      await expect(games(ben).getByText('Lost', { exact: true })).toHaveCount(8);
      await expect(ada.page.getByText('They are provisional')).toBeVisible();
      await ada.look('bot-report');
      await expect(games(ben).getByRole('button', { name: 'Watch' }).first()).toBeInViewport();
      await ben.look('phone-bot-report');
      await games(ada).getByRole('button', { name: 'Watch' }).first().click();
      await ada.press('Go to the end');
      await ada.look('bot-game');
      await ada.page.getByLabel('Kind of line').selectOption('Standard error');
      await expect(ada.page.getByText('Plan A')).toBeVisible();
      await expect(ada.page.getByText('Plan B')).toHaveCount(0);
      await ben.tab('Leaderboard');
      await expect(ben.row('Ada')).toContainText(/~9\d/);
      await expect(ben.page.getByText('provisional, until a final round robin decides')).toBeVisible();
      await ben.look('phone-bot-leaderboard');
    });

    await test.step('the host sees the ladder, and the projector plays a game', async () => {
      await screen.tab('Leaderboard');
      await expect(screen.teams).toHaveText(['Ada', 'Ben']);
      await host.screenshots('ladder-standings');
      await host.page.getByRole('radio', { name: 'Ladder' }).click();
      await expect(host.page.getByText('8 games, newest first')).toBeVisible();
      await host.screenshots('ladder');
      await screen.press('Ada against Ben: 8 won, 0 drawn, 0 lost');
      await expect(host.page.getByRole('heading', { name: 'Ada against Ben' })).toBeVisible();
      await host.expectAccessible();
      await host.page.getByRole('link', { name: 'Project' }).click();
      await expect(screen.row('Ada')).toContainText('~');
      await host.screenshots('ladder-projector');
      await expect(async () => {
        await host.page.keyboard.press('PageDown');
        await expect(host.page.getByRole('heading', { name: /on the ladder/ })).toBeVisible({ timeout: 2000 });
      }).toPass();
      await host.screenshots('ladder-projector-game');
      // The game is short, and then the leaderboard is back.
      await expect(screen.board).toBeVisible({ timeout: 40_000 });
      await host.page.keyboard.press('Escape');
    });

    await test.step('in the freeze Ben sends a better bot, of which Ada learns nothing', async () => {
      const { start } = JSON.parse(cli('clock', '--json')).clock;
      cli('clock', '--freeze', `${3599 - Math.floor((Date.now() - start) / 1000)}s`);
      await expect(ben.page.getByText('Frozen since')).toBeVisible();
      await choose(ben, lasting(90, 'Plan C'));
      await ben.press('Submit');
      await expect(games(ben).getByText('Won', { exact: true })).toHaveCount(8);
      await expect(ben.page.getByText('no other team sees those games')).toBeVisible();
      await expect(games(ada).getByText(/Won|Drew|Lost/)).toHaveText(Array(8).fill('Won'));
      await ada.tab('Leaderboard');
      await expect(ada.row('Ben')).toContainText('1 pending');
      await expect(ada.row('Ada')).toContainText(/~9\d/);
    });

    await test.step('the final decides, and the ceremony ends with a game of the two', async () => {
      cli('queue', 'pause');
      cli('clock', 'end');
      await expect(ben.page.getByText('The final’s games are shown once the freeze is lifted')).toBeVisible();
      await screen.tab('Site');
      await host.page.getByRole('link', { name: 'Start the ceremony' }).click();
      await expect(host.page.getByRole('heading', { name: 'The final has not decided yet' })).toBeVisible();
      await host.screenshots('ladder-ceremony-wait');
      await screen.press('Resume judging');
      const caption = host.page.locator('footer').getByRole('status');
      await expect(caption).toContainText('takes a step');
      for (const text of [
        /Ben .*: \+\d.*points/,
        /Ada .*: −\d.*points/,
        'Ada 2nd place',
        '',
        'Ben 1st place',
        '',
        '',
      ]) {
        await host.page.keyboard.press('Space');
        await expect(caption).toHaveText(text);
      }
      await expect(host.page.getByRole('list', { name: 'Podium' })).toContainText('Ben');
      await host.page.keyboard.press('Space');
      await expect(host.page.getByRole('heading', { name: /the best game of the top two/ })).toBeVisible();
      await expect(host.page.locator('canvas').first()).toBeVisible();
      await expect(host.page.locator('main')).not.toContainText('Plan');
      await expect(host.page.getByRole('slider', { name: 'Timeline' })).toHaveCount(0);
      await screen.press('Go to the end');
      await expect(host.page.getByText(/Victory for Ben/)).toBeVisible();
      await host.screenshots('ladder-ceremony-game');
      await expect(ada.row('Ada')).toContainText(/~9\d/);
      await screen.press('Lift the freeze');
      await screen.dialog.getByRole('button', { name: 'Lift the freeze' }).click();
      await expect(ada.page.getByRole('rowheader')).toHaveText(['Ben', 'Ada']);
      await expect(ada.page.locator('main')).not.toContainText('~');
    });
    expect([...ada.errors, ...ben.errors]).toEqual([]);
  } finally {
    await browser.close();
  }
});
