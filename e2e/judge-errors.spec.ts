import { join } from 'node:path';
import { stringProgram } from '../src-main/contest/testing/programs.ts';
import { contestLink } from '../src-renderer/links.ts';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';

test('a notice stands while a submission waits on a judge error, and goes with its cause', async ({
  launch,
  folder,
  write,
}) => {
  const file = join(folder, 'class.tiltyard');
  const contest = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  const setLanguages = (languages: object[]) => write('home/settings.json', JSON.stringify({ version: 1, languages }));
  contest('create', '--problem', 'string');
  contest('problem', 'set', 'string', '--test', write('short.txt', 'asd'));
  contest('submit', 'Ada', 'string', write('ada.c', stringProgram()));
  setLanguages([{ id: 'c', flags: ['-std=none'] }]);
  const app = await launch();
  const { press, row } = contestScreen(app);
  await app.goto(contestLink(file, 'leaderboard'));
  const notice = app.page.getByRole('alert').filter({ hasText: '1 submission waits on a judge error.' });
  await expect(notice).toContainText('Submission 1: The judge’s machine cannot build even a correct C program.');
  await app.screenshots('judge-error');
  await app.expectAccessible();

  await press('Try again');
  await expect.poll(() => contest('audit')).toContain('Queued 1 submission again');
  await expect(notice).toBeVisible();

  setLanguages([]);
  await expect(row('Ada')).toContainText('100');
  await expect(notice).toBeHidden();

  // The ceremony waits for a result that can come, and asks about one that cannot.
  contest('queue', 'pause');
  contest('submit', 'Ben', 'string', write('ben.c', stringProgram()));
  await app.goto(contestLink(file, 'ceremony'));
  await expect(app.page.getByRole('heading', { name: '1 submission has no result yet' })).toBeVisible();
  contest('queue', 'cancel');
  await press('Begin all the same');
  await expect(app.page.getByText('takes a step')).toBeVisible();
  await expect(app.page.getByText('Provisional results')).toBeHidden();
});
