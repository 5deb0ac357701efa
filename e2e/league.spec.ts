import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, root, test } from './app.ts';
import { tiltyard } from './contest.ts';

const rider = readFileSync(join(root, 'src-main/compare/testing/rider.c'), 'utf8');
/** It stops looking ahead after that many rounds. */
const caring = (rounds: number) => rider.replace('10000', String(rounds));

test('a league is played, joined, stopped and shown, and two of its bots are compared', async ({
  app,
  folder,
  write,
}) => {
  const { page } = app;
  await app.goto('/compare');
  await page.getByRole('button', { name: 'League' }).click();
  await expect(page.getByRole('button', { name: 'Play the league' })).toBeDisabled();
  await app.screenshots('league-empty');

  const zone = page.getByText('Drop programs here');
  await app.drop(zone, write('hasty.c', caring(5)), write('steady.c', rider), write('daring.c', caring(40)));
  await page.getByLabel('About 100 games for each bot').click();
  // So many that it is sure to be under way when a bot joins.
  await page.getByLabel('Games in all').fill('50000');
  await page.getByRole('button', { name: 'Play the league' }).click();
  const ratings = page.getByRole('group', { name: 'Ratings' });
  await expect(ratings.getByRole('row', { name: /steady\.c.* to / })).toBeVisible();
  await app.drop(zone, write('wary.c', caring(70)), write('broken.c', 'int main( {'));
  await page.getByLabel('Games in all').fill('40000');
  await page.getByRole('button', { name: 'Let 2 new bots join' }).click();
  await expect(page.getByRole('region', { name: /^Notifications/ })).toContainText('broken.c could not join');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByRole('button', { name: 'Let 1 new bot join' })).toBeVisible();
  await page.getByRole('listitem').filter({ hasText: 'broken.c' }).getByRole('button', { name: 'Remove' }).click();
  await expect(ratings.getByRole('row', { name: /wary\.c.* to / })).toBeVisible();
  const changed = page.getByText('The form has changed since');
  await expect(changed).toBeVisible();
  await page.getByLabel('Games in all').fill('50000');
  await page.getByLabel('Games in all').blur();
  await expect(changed).toBeHidden();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(page.getByRole('row', { name: /wary\.c in cycles.* of 50,000.*Resume/ })).toBeVisible();

  await page.getByLabel('Games in all').fill('120');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Played 120 games of 2 players')).toBeVisible();
  await expect(ratings.getByRole('row').last()).toContainText('hasty.c');
  await app.expectAccessible();
  await app.screenshots('league');

  await page.getByRole('button', { name: /^steady\.c against hasty\.c/ }).click();
  await expect(page.getByRole('heading', { name: 'Games of steady.c against hasty.c' })).toBeVisible();
  await page.getByRole('button', { name: 'Watch', exact: true }).first().click();
  await expect(page.getByRole('slider').first()).toBeVisible();
  await page.goBack();

  await page.getByRole('radio', { name: 'Comparison' }).click();
  const remove = page.getByRole('list', { name: 'Programs' }).getByRole('button', { name: 'Remove' });
  await remove.last().click();
  await remove.last().click();
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'steady.c is better than hasty.c' })).toBeVisible();
  await app.screenshots('compare-head-to-head');
  await page.getByRole('button', { name: 'Watch the first 2 play' }).click();
  await expect(page.getByRole('group', { name: 'Players' })).toContainText(/hasty\.c.*steady\.c/);

  // A terminal may set one limit alone, and leave the number of players open.
  const bots = ['hasty.c', 'wary.c'].map((name) => join(folder, name));
  tiltyard(folder, 'league', 'cycles', ...bots, '--games', '2', '--time-limit', '0.7');
  await app.goto('/compare');
  await page.getByRole('radio', { name: 'League' }).click();
  await page
    .getByRole('row', { name: /2 of 2/ })
    .getByRole('button', { name: 'Show' })
    .click();
  await expect(page.getByLabel('CPU, ms')).toHaveValue('700');
  await expect(page.getByLabel('Players in each game')).toHaveValue('2');

  await page.getByRole('radio', { name: 'Comparison' }).click();
  await app.answerOpenDialog(join(folder, 'broken.c'));
  await page.getByRole('button', { name: 'Add an opponent' }).click();
  await page.getByRole('menuitem', { name: 'Files…' }).click();
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Result', exact: true })).toContainText(
    /An opponent could not play.*broken\.c.*wins by forfeit/,
  );
  await app.screenshots('compare-forfeits');
});
