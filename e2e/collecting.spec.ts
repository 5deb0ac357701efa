import { join } from 'node:path';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';
import { stringProgram } from './programs.ts';

test('a bad day of collecting', async ({ launch, folder, write }) => {
  test.setTimeout(400_000);
  const file = join(folder, 'Tuesday.tiltyard');
  const command = (name: string, ...args: string[]) => tiltyard(folder, 'contest', name, file, ...args);
  command('create', '--problem', 'string', '--problem', 'maze', '--counting', 'last');
  command('problem', 'set', 'string', '--test', write('word.txt', 'tournament'));
  const anna = 'stick/Anna Klein_4711_assignsubmission_file/string.c';
  write(anna, stringProgram('Anna'));
  write('stick/ben_ortis/strng.c', stringProgram('Ben'));
  write('stick/dima/graph.c', stringProgram('Dmitri'));
  write('stick/Cleo Marsh/work/first.c', stringProgram('Cleo'));
  write('stick/Cleo Marsh/work/second.c', 'int unused;');
  write('stick/Cleo Marsh/maze.c', 'int main() {} // the template');
  write('stick/spare/old.c', stringProgram('No one'));
  write('stick/visitor/string.c', stringProgram('Visitor', 3));

  let app = await launch([file]);
  let { page } = app;
  let { teams, row, dialog, press, tab, judged } = contestScreen(app);
  async function restart() {
    await app.electron.close();
    app = await launch([file]);
    ({ page } = app);
    ({ teams, row, dialog, press, tab, judged } = contestScreen(app));
    await tab('Collect');
  }
  const grid = () => page.getByRole('table', { name: 'Teams and their programs' });
  const line = (team: string) => grid().getByRole('row').filter({ hasText: team });
  const unplaced = (name: string) => page.getByRole('listitem').filter({ hasText: name });
  const points = (team: string) => row(team).getByRole('cell').nth(1);
  async function look() {
    await tab('Collect');
    await app.answerOpenDialog(join(folder, 'stick'));
    await press(/^Choose a folder/);
  }
  async function match(name: string, team: string) {
    await press(new RegExp(`the team of ${name}$`));
    await dialog.getByLabel('Team').selectOption(team);
    await press('Choose');
  }

  await test.step('pastes a class list without its header, with the surnames first', async () => {
    await tab('Teams');
    await press('Import a list');
    await dialog.getByLabel('Pasted list').fill('Klein\tAnna\t9a\nOrtiz\tBen\t9a\nMarsh\tCleo\t9b\nOrlov\tDmitri\t9b');
    await expect(dialog.getByRole('rowheader').first()).toHaveText('Klein Anna');
    await dialog.getByLabel('Take the names from').selectOption('Column 2');
    await dialog.getByLabel('Add a surname from').selectOption('Column 1');
    await expect(dialog.getByRole('rowheader').first()).toHaveText('Anna Klein');
    await app.screenshots('roster-pasted');
    await press('Import 4 teams');
  });

  await test.step('sees that no folder makes a team unasked, and takes the near misses', async () => {
    await look();
    await expect(grid().getByRole('rowheader')).toHaveText(['Anna Klein', 'Ben Ortiz', 'Cleo Marsh', 'Dmitri Orlov']);
    await expect(line('Anna Klein')).toContainText('string.c');
    await app.screenshots('collect-grid');
    await app.expectAccessible();
    await press('It is Ben Ortiz');
    await unplaced('strng.c').getByRole('button', { name: 'Take for string' }).click();
    await unplaced('visitor').getByRole('button', { name: 'New team' }).click();
    await expect(line('visitor')).toContainText('New team');
  });

  await test.step('assigns files, and only then finds out whose their folders are', async () => {
    for (const path of ['dima/graph.c', 'spare/old.c']) {
      const [name] = path.split('/');
      await unplaced(name).getByRole('button', { name: 'New team' }).click();
      await press(`Assign ${path}`);
      await dialog.getByLabel('Problem').selectOption('string');
      await press('Assign');
      await expect(line(name).getByRole('button', { name: `${path}: new` })).toBeVisible();
    }
    await match('dima', 'Dmitri Orlov');
    await expect(line('Dmitri Orlov')).toContainText('graph.c');
    await press('Change the team of spare');
    await press('Leave this folder out');
    await expect(grid().getByRole('rowheader')).toHaveCount(5);
  });

  await test.step('takes a misnamed folder as one program, and rejects a file', async () => {
    await press('Assign Cleo Marsh/work');
    await dialog.getByLabel('Problem').selectOption('string');
    await app.screenshots('collect-assign');
    await app.expectAccessible();
    await press('Assign');
    await expect(line('Cleo Marsh')).toContainText('2 files');
    await press('Cleo Marsh/maze.c: new');
    await press('Leave it out');
    await expect(page.getByRole('heading', { name: 'All is placed' })).toBeVisible();
  });

  await test.step('finds the preview again after a change of tab and a restart', async () => {
    await tab('Log');
    await tab('Collect');
    await expect(line('Dmitri Orlov')).toContainText('graph.c');
    await restart();
    await expect(line('Dmitri Orlov')).toContainText('graph.c');
    await app.screenshots('collect-placed');
    await press('Collect 5 programs');
    await expect(points('Cleo Marsh')).toHaveText('100', { timeout: 200_000 });
  });

  await test.step('undoes the collection by mistake, and makes it again', async () => {
    expect(command('undo')).toContain('Collected 5 programs');
    await expect(teams).toHaveCount(4);
    await tab('Log');
    await page.getByRole('button', { name: 'Redo' }).first().click();
    await dialog.getByRole('button', { name: 'Redo' }).click();
    await tab('Leaderboard');
    await expect(teams).toHaveCount(5);
  });

  await test.step('watches the stick across a restart, while Anna breaks her program and goes back', async () => {
    await look();
    await page.getByRole('switch', { name: 'Keep watching this folder' }).click();
    await press('Collect 0 programs and watch');
    await expect(page.getByText('0 programs taken since')).toBeVisible();
    write(anna, stringProgram('Anna', 3));
    await expect(page.getByText('1 program taken since')).toBeVisible();
    await restart();
    await expect(page.getByText('0 programs taken since')).toBeVisible();
    write(anna, stringProgram('Anna'));
    await expect(page.getByText('1 program taken since')).toBeVisible();
    await app.screenshots('collect-watching');
    await tab('Log');
    await page.getByRole('button', { name: 'Undo' }).first().click();
    await dialog.getByRole('button', { name: 'Undo' }).click();
    await expect(page.getByText('Nothing is taken from stick just now.')).toBeVisible();
    await app.screenshots('collect-held');
    await page.getByRole('button', { name: 'Redo' }).first().click();
    await dialog.getByRole('button', { name: 'Redo' }).click();
    await expect(page.getByText('Nothing is taken from stick')).toBeHidden();
    await tab('Collect');
    await press('Stop watching');
  });

  await test.step('ends in the right standings', async () => {
    await tab('Leaderboard');
    await judged();
    await expect(teams).toHaveCount(5);
    for (const team of ['Anna Klein', 'Ben Ortiz', 'Cleo Marsh', 'Dmitri Orlov'])
      await expect(points(team)).toHaveText('100');
    await expect(points('visitor')).toHaveText('0');
    expect(command('collect', join(folder, 'stick'))).toContain(
      'Collected 0 programs; 5 known already, 2 files not taken',
    );
  });
});
