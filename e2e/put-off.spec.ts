import { join } from 'node:path';
import { stringProgram } from '../src-main/contest/testing/programs.ts';
import { contestLink } from '../src-renderer/links.ts';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';

test('tests that were put off are marked so, until the window has played them', async ({ launch, folder, write }) => {
  const file = join(folder, 'class.tiltyard');
  const contest = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  contest('create', '--problem', 'string');
  contest('problem', 'set', 'string', '--test', write('long.txt', 'tiltyard'), '--test', write('short.txt', 'asd'));
  const program = write('ada.c', stringProgram({ upTo: 3 }));
  for (let sent = 0; sent < 2; sent++) contest('submit', 'Ada', 'string', program);
  contest('judge', '--verdicts-only', '--jobs', '1');
  contest('queue', 'pause');
  const app = await launch();
  const { press, judged } = contestScreen(app);
  await app.goto(contestLink(file, 'submissions/2'));
  const tests = app.page.getByRole('table', { name: 'Tests' });
  await expect(tests).toContainText('Put off');
  await expect(app.page.getByText('The team had sent this program before.')).toBeVisible();
  await expect(app.page.getByRole('group', { name: 'Queue' })).toContainText('2 submissions have put-off tests left');
  await app.screenshots('put-off');
  await press('Resume judging');
  await judged();
  await expect(tests.getByRole('row', { name: /short/ })).toContainText('AC');
});
