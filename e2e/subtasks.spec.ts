import { join } from 'node:path';
import { contestLink } from '../src-renderer/links.ts';
import { expect, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';

test('a team keeps its best on each subtask, and the jury sees them', async ({ launch, folder, write }) => {
  const file = join(folder, 'olympiad.tiltyard');
  const contest = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  const subtask = (id: number, more: string) =>
    `  - { id: ${id}, ${more}, cases: [{ input: ${id}.in, output: ${id}.out }] }\n`;
  write(
    'echo/testdata/config.yaml',
    `time: 5s\nsubtasks:\n${subtask(1, 'score: 20')}${subtask(2, 'score: 30')}${subtask(3, 'if: [1]')}`,
  );
  for (const id of [1, 2, 3]) for (const ending of ['in', 'out']) write(`echo/testdata/${id}.${ending}`, `${id}\n`);
  contest('create', '--problem', join(folder, 'echo'), '--rule', 'subtasks');
  contest('submit', 'Ada', 'echo', write('first.py', 'print(min(2, int(input())) ** 2)'));
  contest('submit', 'Ada', 'echo', write('second.py', 'print(max(2, int(input())))'));
  contest('judge');
  const app = await launch();
  await app.goto(contestLink(file, 'leaderboard'));
  await expect(contestScreen(app).row('Ada')).toContainText('50');
  await app.goto(contestLink(file, 'submissions/2'));
  await expect(app.page.getByRole('list', { name: 'Subtasks' }).getByRole('listitem')).toHaveText([
    /Subtask 1.*WA.*0 of 20/,
    /Subtask 2.*AC.*30 of 30/,
    /Subtask 3.*0 of 50.*needs Subtask 1/,
  ]);
  await app.screenshots('subtasks');
  await app.expectAccessible();
});
