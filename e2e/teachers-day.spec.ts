import { readdirSync, readFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen } from './contest.ts';
import { stringProgram } from './programs.ts';

test("a teacher's whole day", async ({ app, folder, write }) => {
  test.setTimeout(600_000);
  const { page } = app;
  const { board, teams, row, dialog, press, tab, choose, judged } = contestScreen(app);
  const zoe = '=Zoë "<i>"';

  await test.step('sets up a contest with a clock and her own tests', async () => {
    await page.getByRole('link', { name: 'New contest' }).click();
    await page.getByLabel('Name', { exact: true }).fill('Spring joust');
    const [word, ...others] = await page.getByRole('group').all();
    for (const problem of others) await problem.getByRole('checkbox').uncheck();
    await word.getByLabel('Secret tests').selectOption('My own files');
    await app.answerOpenDialog(write('tests/short.txt', 'ox\r\n'), write('tests/long.txt', 'tournament'));
    await press('Choose files…');
    await expect(word.getByRole('status')).toHaveText(/\d tests\. A submission takes .* to judge here/);
    await page.getByRole('switch', { name: 'Run against a clock' }).click();
    await page.getByLabel('Freeze').fill('90');
    await expect(page.getByText('Works').first()).toBeVisible({ timeout: 200_000 });
    await page.getByRole('checkbox', { name: /ref:simple/ }).check();
    await app.expectAccessible();
    await app.screenshots('new-contest');
    await app.answerSaveDialog(join(folder, 'spring'));
    await press('Create the contest…');
    await expect(page.getByRole('timer')).toHaveText('Not started');
    await expect(page).toHaveURL(/spring\.tiltyard/);
  });

  await test.step('imports her class list', async () => {
    await tab('Teams');
    await press('Import a list');
    const list = `Year 9;\r\n\r\nNAME;Group\r\nAnna K;9a\r\nBen;9a\r\nCarl;9b\r\n"${zoe.replaceAll('"', '""')}";9b\r\nBen;9b\r\n`;
    await app.answerOpenDialog(write('class.csv', Buffer.from(`\ufeff${list}`, 'utf16le')));
    await press(/Choose or drop a file/);
    await expect(dialog.getByRole('row', { name: /Skipped/ })).toContainText('Ben');
    await app.screenshots('roster');
    await press('Import 4 teams');
    await expect(page.getByRole('table', { name: 'Teams' }).getByRole('rowheader')).toHaveCount(5);
    await app.screenshots('teams');
  });

  await test.step('starts, pauses and extends the clock', async () => {
    await press('Start now');
    await press('Pause the clock');
    await expect(page.getByRole('timer')).toHaveText(/1:(29|30):\d\d left, paused/);
    await press('Resume');
    await choose('Change the clock', 'Extend by 15 minutes');
    await expect(page.getByRole('timer')).toHaveText(/1:4[345]:\d\d left$/);
  });

  await test.step('collects from a stick, and assigns a stray file by hand', async () => {
    write('stick/anna_k/String.c', stringProgram('Anna'));
    write('stick/BEN/string.c', stringProgram('Ben', 3));
    write('stick/carl/string/main.c', stringProgram('Anna'));
    write('stick/carl/Thumbs.db', 'litter');
    write('stick/homework.c', stringProgram('Zoë'));
    await tab('Collect');
    await app.screenshots('collect');
    await app.answerOpenDialog(join(folder, 'stick'));
    await press(/^Choose a folder/);
    await expect(page.getByRole('row', { name: /anna_k/ })).toContainText('Anna K');
    await expect(page.getByRole('heading', { name: '1 to place' })).toBeVisible();
    await app.screenshots('collect-preview');
    await press('Assign homework.c');
    await dialog.getByLabel('Team').selectOption({ label: zoe });
    await dialog.getByLabel('Problem').selectOption('string');
    await press('Assign');
    await press('Collect 4 programs');
    await expect(board.getByRole('button', { name: /: 100 points, accepted/ })).toHaveCount(4);
    await judged();
  });

  await test.step('the public and the projector see nothing behind the freeze', async () => {
    await page.getByRole('link', { name: 'Project' }).click();
    await expect(row('Anna K').getByRole('img')).toHaveAccessibleName(/no result yet, 1 pending/);
    await expect(page.getByRole('navigation', { name: 'Main' })).toBeHidden();
    await app.screenshots('projector');
    await page.keyboard.press('Escape');
    await expect(page.getByText('The public sees no result from 0:00:00 on')).toBeVisible();
  });

  await test.step("takes Ben's second try from a watched folder, and reads what changed", async () => {
    await tab('Collect');
    await press(/^Choose a folder/);
    await page.getByRole('switch', { name: 'Keep watching this folder' }).click();
    await press('Collect 0 programs and watch');
    await expect(page.getByText('0 programs taken since')).toBeVisible();
    write('stick/BEN/string.c', stringProgram('Ben', 5));
    await expect(page.getByText('1 program taken since')).toBeVisible();
    await press('Stop watching');
    await tab('Submissions');
    await app.screenshots('submissions');
    await page.getByRole('row', { name: /Ben/ }).first().click();
    await expect(page.locator('header').getByText('Wrong answer')).toBeVisible();
    await page.getByRole('tab', { name: 'Source' }).click();
    await page.getByRole('switch', { name: /Changes since/ }).click();
    await expect(page.locator('[data-sign="−"]')).toContainText('at < 3');
    await expect(page.locator('[data-sign="+"]')).toContainText('at < 5');
    await app.screenshots('diff');
  });

  await test.step('settles a dispute, and disqualifies a copier', async () => {
    await choose('Jury', 'Override the result');
    await dialog.getByLabel('Points').fill('40');
    await dialog.getByLabel('Reason').fill('The board said five letters at most');
    await press('Override');
    await expect(page.getByText('The host set this result.')).toBeVisible();
    await tab('Submissions');
    await page.getByLabel('Mark').selectOption('Identical programs');
    await expect(page.getByRole('rowheader')).toHaveCount(2);
    await page.getByRole('rowheader', { name: 'Carl' }).click();
    await expect(page.getByText('The same program came from')).toBeVisible();
    await tab('Teams');
    await press('Edit Carl');
    await dialog.getByLabel('Status').selectOption('Disqualified');
    await dialog.getByLabel('Reason').fill('Copied from Anna');
    await press('Save');
    await tab('Leaderboard');
    await expect(row('Ben').getByRole('cell')).toHaveText(['3', '40', /^40/]);
    await expect(row('Carl')).toContainText('disqualified');
  });

  await test.step('changes the tests, and previews the rejudge before applying it', async () => {
    await tab('Problems');
    await press('Change');
    await app.answerOpenDialog(join(folder, 'tests/short.txt'));
    await press('Choose files…');
    await press('Save');
    await expect(page.getByText(/results are stale/)).toBeVisible();
    await press('Preview a rejudge');
    await expect(page.getByText('Awaits your decision')).toBeVisible();
    await expect(page.getByRole('table', { name: 'Changed ranks' }).getByRole('row', { name: /Ben/ })).toContainText(
      /40\s*→\s*100/,
    );
    await app.screenshots('rejudge');
    await press('Apply');
    await expect(row('Ben').getByRole('cell').nth(1)).toHaveText('100');
    await expect(page.getByText(/results are stale/)).toBeHidden();
  });

  await test.step('adds a problem, which the pace-setter takes on', async () => {
    await tab('Problems');
    await choose('Add a problem', 'Reconstruct the graph');
    await press('Add');
    await tab('Leaderboard');
    await expect(row('ref:simple').getByRole('button', { name: /points, accepted/ })).toHaveCount(2);
  });

  await test.step('ends the contest, looks at a final test, and lifts the freeze', async () => {
    await choose('Change the clock', 'End now');
    await press('End now');
    await tab('Judging');
    await app.screenshots('judging');
    await press('Preview a final test');
    await expect(page.getByText('Awaits your decision')).toBeVisible();
    await press('Drop');
    await choose('Change the clock', 'Lift the freeze');
    await press('Lift the freeze');
    await tab('Log');
    await expect(page.getByRole('table')).toContainText('The board said five letters at most');
    await expect(page.getByRole('table')).toContainText('Copied from Anna');
    await app.screenshots('log');
  });

  await test.step('searches, goes back in time, and looks at the charts', async () => {
    await tab('Leaderboard');
    await page.getByLabel('Find a team').fill('zoe');
    await expect(teams).toHaveText([zoe]);
    await page.getByLabel('Find a team').fill('');
    await page.getByLabel('Group').selectOption('9a');
    await expect(teams).toHaveText(['Anna K', 'Ben']);
    await press('Go back in time');
    await page.getByRole('slider', { name: 'Contest time' }).press('Home');
    await expect(row('Anna K').getByRole('cell').nth(1)).toHaveText('0');
    await app.screenshots('rewound');
    await press('Go back in time');
    await page.getByLabel('Group').selectOption('All groups');
    await expect(teams).toHaveCount(5);
    await page.getByRole('radio', { name: 'Ranks' }).click();
    await expect(page.getByRole('img', { name: 'Ranks over time' })).toContainText(zoe);
    await app.screenshots('ranks');
    await page.getByRole('radio', { name: 'Statistics' }).click();
    await expect(page.getByText('Solved by')).toHaveCount(2);
    await app.screenshots('statistics');
  });

  await test.step('hands out the results', async () => {
    const saved = async (format: string) => {
      const path = join(folder, `results.${format.toLowerCase()}`);
      await app.answerSaveDialog(path);
      await choose('Export', format);
      await expect(page.getByText(`Saved results.${format.toLowerCase()}.`, { exact: true })).toBeVisible();
      return readFileSync(path, 'utf8');
    };
    expect(await saved('CSV')).toContain("'=Zoë");
    expect(await saved('HTML')).toMatch(/Zoë [^<]+i[^<]+<\/bdi>/);
    expect(await saved('PDF')).toMatch(/^%PDF/);

    const pages = join(folder, 'pages');
    mkdirSync(pages);
    await app.answerOpenDialog(pages);
    await choose('Export', 'Take-home pages');
    await press('Choose a folder…');
    await expect(dialog).toBeHidden();
    expect(readdirSync(pages)).toHaveLength(4);
  });

  await test.step('backs up, and restores the backup', async () => {
    await tab('Set-up');
    await page.getByLabel('Room for replays').fill('64');
    await press('Save');
    await press('Back up now');
    const backup = page.getByRole('row', { name: /Made by you/ });
    await expect(backup).toBeVisible();
    await app.screenshots('contest-settings');
    await app.answerSaveDialog(join(folder, 'again.tiltyard'));
    await backup.getByRole('button').click();
    await expect(page).toHaveURL(/again\.tiltyard\/leaderboard/);
    await expect(teams).toHaveCount(5);
    await app.setTheme('dark');
    await app.expectAccessible();
  });
});
