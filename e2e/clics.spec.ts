import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { feedText, oddName } from '../src-main/clics/testing/small-contest.ts';
import { expect, test } from './app.ts';
import { contestScreen } from './contest.ts';

test('an event feed is imported, browsed and exported', async ({ app, folder, write }) => {
  const { page } = app;
  const { teams, tab, choose, press } = contestScreen(app);
  await app.answerSaveDialog(join(folder, 'cup.tiltyard'));
  await app.answerOpenDialog(write('wrong.ndjson', 'Not a feed\n'));
  await choose('Import', 'A zip, or an event feed…');
  await expect(page.getByText(/Line 1 of .* is not valid JSON/).first()).toBeVisible();

  await app.answerOpenDialog(write('event-feed.ndjson', feedText()));
  await choose('Import', 'A zip, or an event feed…');
  await expect(teams).toHaveText(['Otters', 'Jury', oddName, 'Owls']);
  await expect(page.getByRole('button', { name: 'Add program' })).toHaveCount(0);
  await expect(page.getByRole('link', { name: /^(Judging|Collect)$/ })).toHaveCount(0);

  await press('Go back in time');
  await page.getByRole('slider').press('Home');
  await expect(teams).toHaveText([oddName, 'Jury', 'Otters', 'Owls']);
  for (const key of ['Home', 'PageUp', 'PageUp', 'PageUp']) await page.keyboard.press(key);
  await expect(teams).toHaveText(['Jury', oddName, 'Otters', 'Owls']);

  await app.answerOpenDialog(folder);
  await choose('Export', 'CLICS package…');
  await press('Choose a folder…');
  await expect(page.getByText('Saved cup-clics.').first()).toBeVisible();
  expect(existsSync(join(folder, 'cup-clics', 'event-feed.ndjson'))).toBe(true);

  await tab('Submissions');
  await page.getByRole('row').filter({ hasText: 'Otters' }).last().getByRole('link').first().click();
  await expect(page.getByText('Judged elsewhere, as submission s5: Badly laid out (PE).')).toBeVisible();
  await press('Jury');
  await expect(page.getByRole('menuitem')).toHaveText(['Override the result…', 'Ignore it…', 'Move it…']);
});
