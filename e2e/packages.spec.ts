import { zipSync } from 'fflate';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen } from './contest.ts';

test('a new package is verified, watched in its own viewer, and put into a contest', async ({ app, folder, write }) => {
  const { page } = app;
  const screen = contestScreen(app);
  await page.getByRole('link', { name: 'Packages' }).click();
  await app.answerSaveDialog(join(folder, 'dig'));
  await app.screenshots('packages');
  await screen.press('Make a new package…');
  await expect(page.getByText('4 of 4 submissions as expected.')).toBeVisible({ timeout: 200_000 });

  await page
    .getByRole('row', { name: /walk\.ts/ })
    .getByRole('button', { name: 'secret/3-small: AC' })
    .click();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByLabel('The chosen run')).toContainText('accepted/walk.ts on secret/4-middling');
  await screen.press('Watch the replay');
  await expect(page.frameLocator('iframe').locator('rect')).toBeVisible({ timeout: 100_000 });
  await app.screenshots('package-replay');
  await page.goBack();

  write('dig/submissions/accepted/lazy.py', 'print(1, 1)');
  write('dig/submissions/accepted/pure.hs', 'main = pure ()');
  await screen.press('Verify again');
  await expect(page.getByText('4 of 5 submissions as expected; 1 not run')).toBeVisible({ timeout: 200_000 });
  await page
    .getByRole('row', { name: /lazy\.py/ })
    .getByRole('button', { name: 'sample/1: WA' })
    .click();
  await expect(page.getByLabel('The chosen run')).toContainText('It ended before it found the treasure.');
  await app.expectAccessible();
  await app.screenshots('verify');

  await page.getByRole('link', { name: 'Use in a contest' }).click();
  await expect(page.getByRole('group', { name: 'Buried treasure' })).toBeVisible();
});

const drawing =
  '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="60"><rect width="160" height="60" fill="teal"/></svg>';
const latex = String.raw`\problemname{Sum} Add $a$ and $b$, with \(1 \le a, b \le 10^9\), for \$5. <script>alert(1)</script>
\illustration{0.3}{bar}{A bar}
\begin{Input}\begin{itemize}\item One line with \texttt{a b}.\end{itemize}\end{Input}`;

function zipOf(files: Record<string, string>) {
  const all = { '.timelimit': '1', 'data/sample/1.in': '1 2\n', 'data/sample/1.ans': '3\n', ...files };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, text]) => [path, Buffer.from(text)])));
}

test('dropped packages show their statements, and join a contest', async ({ app, folder, write }) => {
  const { page } = app;
  const screen = contestScreen(app);
  const main = page.locator('main');
  const sum = write(
    'sum.zip',
    zipOf({ 'problem_statement/problem.tex': latex, 'problem_statement/bar.svg': drawing, 'attachments/tool.py': '' }),
  );
  await app.drop(main, write('broken.zip', zipOf({ 'problem.yaml': 'type: submit-answer' })));
  await expect(page.getByText('"submit-answer" are not supported')).toBeVisible();

  await app.drop(main, sum);
  await expect(page.getByText('attachments/ are not handed out')).toBeVisible();
  await page.getByRole('tab', { name: 'Statement' }).click();
  const statement = page.locator('article');
  await expect(statement.locator('.katex')).toHaveCount(3);
  await expect(statement).toContainText('for $5. <script>alert(1)</script>');
  await expect(statement.getByRole('row').last()).toHaveText('1 23');
  expect(await statement.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(160);
  await app.screenshots('package-statement');

  await app.goto('/new');
  await page.getByLabel('Name', { exact: true }).fill('Sums');
  await app.drop(main, sum);
  await expect(page.getByRole('group', { name: 'Sum', exact: true })).toContainText('not handed out');
  await app.answerSaveDialog(join(folder, 'sums.tiltyard'));
  await screen.press('Create the contest…');
  await expect(page.getByRole('navigation', { name: 'Contest' })).toBeVisible({ timeout: 100_000 });
  expect(existsSync(join(folder, 'sums.tiltyard'))).toBe(true);

  await app.drop(main, write('paged.zip', zipOf({ 'problem.html': '<p>A page' })));
  await screen.dialog.getByRole('button', { name: /^Add/ }).click();
  await page.getByRole('navigation', { name: 'Problems' }).getByRole('button', { name: 'paged' }).click();
  await expect(statement).toContainText('A page');
});
