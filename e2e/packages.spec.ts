import { zipSync } from 'fflate';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';
import { laptop, launchChromium, Visitor } from './visitor.ts';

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
  await app.screenshots('verify-package');

  await page.getByRole('link', { name: 'Use in a contest' }).click();
  await expect(page.getByRole('group', { name: 'Buried treasure' })).toBeVisible();
});

test('verifying a folder of tests finds a mistyped answer', async ({ app, folder, write }) => {
  const { page } = app;
  const tests = { '01.in': 4, '01.out': 8, '02.in': 21, '02.out': 42, '03.in': 17, '03.out': 43 };
  for (const [name, number] of Object.entries(tests)) write(`double/${name}`, `${number}\n`);
  write('double/solution.py', 'print(2 * int(input()))');
  write('double/tiltyard.yaml', 'name: Double it\ntime_limit: 1\npoints: 30');
  await page.getByRole('link', { name: 'Packages' }).click();
  await app.drop(page.locator('main'), join(folder, 'double'));
  await expect(page.getByText('Read as a folder of 3 tests. Each test is worth 10 points.')).toBeVisible();
  await expect(page.getByText('0 of 1 submission as expected')).toBeVisible();
  await page.getByRole('button', { name: '03: WA' }).click();
  await expect(page.getByLabel('The chosen run')).toContainText('has "34" where the answer has "43"');
  await app.screenshots('verify');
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
    zipOf({
      'problem_statement/problem.tex': latex,
      'problem_statement/bar.svg': drawing,
      'output_visualizer/v.py': '',
    }),
  );
  await app.drop(main, write('broken.zip', zipOf({ 'problem.yaml': 'type: essay' })));
  await expect(page.getByText('"essay" are not supported')).toBeVisible();

  await app.drop(main, sum);
  await expect(page.getByText('output_visualizer/ is not run')).toBeVisible();
  await page.getByRole('tab', { name: 'Statement' }).click();
  const statement = page.locator('article');
  await expect(statement.locator('.katex')).toHaveCount(3);
  await expect(statement).toContainText('for $5. <script>alert(1)</script>');
  await expect(statement.getByRole('row').last()).toHaveText('1 23');
  expect(await statement.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(160);
  await app.screenshots('package-statement');

  await app.goto('/new');
  await page.getByLabel('Name', { exact: true }).fill('Sums');
  // A package that is on its way holds the contest back. Here it waits in the dialog, and others behind it.
  await app.electron.evaluate(({ dialog }) => {
    dialog.showOpenDialog = () => new Promise((answer) => (globalThis.answer = answer));
  });
  await screen.choose('Add your own', 'A package in a zip…');
  await expect(page.getByRole('button', { name: 'Create the contest…' })).toBeDisabled();
  await app.drop(main, join(folder, 'broken.zip'), sum);
  await expect(() => app.electron.evaluate(() => globalThis.answer({ canceled: true, filePaths: [] }))).toPass();
  await expect(page.getByRole('button', { name: 'Create the contest…' })).toBeEnabled();
  await expect(page.getByText('"essay" are not supported').first()).toBeVisible();
  await expect(page.getByRole('group', { name: 'Sum', exact: true })).toContainText('is not run');
  await app.answerSaveDialog(join(folder, 'sums.tiltyard'));
  await screen.press('Create the contest…');
  await expect(page.getByRole('navigation', { name: 'Contest' })).toBeVisible({ timeout: 100_000 });
  expect(existsSync(join(folder, 'sums.tiltyard'))).toBe(true);

  await app.drop(main, write('paged.zip', zipOf({ 'problem.html': '<p>A page' })));
  await screen.dialog.getByRole('button', { name: /^Add/ }).click();
  await page.getByRole('navigation', { name: 'Problems' }).getByRole('button', { name: 'paged' }).click();
  await expect(statement).toContainText('A page');
});

test('a team fetches the inputs of a problem, and hands in its answers', async ({ launch, folder, write }) => {
  test.skip(process.platform !== 'linux', 'Needs Linux: its site expects the sandbox.');
  const problem = write(
    'twice.zip',
    zipOf({
      'problem.yaml': 'name: Twice\ntype: scoring submit-answer\nproblem_format_version: 2025-09',
      'input_validators/even.py': 'import sys\nif input() == "21": sys.exit("21 is odd")\nsys.exit(42)',
      'data/secret/1.in': '21\n',
      'data/secret/1.ans': '42\n',
      'data/secret/2.in': '4\n',
      'data/secret/2.ans': '8\n',
      'submissions/accepted/both/1.ans': '42',
      'submissions/accepted/both/2.ans': '8',
    }),
  );
  const file = join(folder, 'cup.tiltyard');
  tiltyard(folder, 'contest', 'create', file, '--problem', problem);
  const host = await launch([file]);
  await contestScreen(host).tab('Site');
  await host.page.getByRole('switch', { name: 'Open the site' }).click();
  await host.page.getByRole('switch', { name: 'Registration' }).click();
  await using browser = await launchChromium();
  const ada = await Visitor.at(await host.page.getByLabel('Address', { exact: true }).innerText(), browser, laptop);
  await ada.press('No code? Register a team');
  await ada.page.getByLabel('Team name').fill('Ada');
  await ada.press('Register');
  await ada.press('Continue');
  const saved = ada.page.waitForEvent('download');
  await ada.press('Save secret/1.in');
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe('21\n');
  await ada.look('attachments');
  await ada.expectAccessible();

  await ada.page.getByRole('link', { name: 'Submit your answers' }).click();
  const hand = async (name: string) => {
    await ada.page.locator('input[type=file]').setInputFiles(write(name, '42\n'));
    await ada.press('Submit');
  };
  await hand('main.py');
  await expect(ada.page.getByText('Call the files secret-1.ans, secret-2.ans').first()).toBeVisible();
  await ada.look('answers');
  await hand('1.out');
  await expect(ada.page.getByText('50 points')).toBeVisible({ timeout: 100_000 });
  await ada.look('answers-result');

  await host.page.getByRole('link', { name: 'Packages' }).click();
  await host.drop(host.page.locator('main'), problem);
  await expect(host.page.getByText('1 of 1 submission as expected.')).toBeVisible({ timeout: 100_000 });
  await expect(host.page.getByText(/even\.py rejects secret\/1\./)).toContainText('21 is odd');
  await host.screenshots('invalid-input');
});
