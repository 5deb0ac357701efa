import { expect, test } from 'vitest';
import { judgeAll } from '../contest/testing/contests.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { packageJudge } from '../problems/testing/packages.ts';
import { changeSiteSettings } from './settings.ts';
import { minute, stage, upload } from './testing/stage.ts';

const { executor } = packageJudge();

test('a team sees its subtasks, numbered, unless it is to see only the result', async () => {
  const folder = scratchFolder({
    'two/problem.json': '{"name": "two", "type": "Batch", "time_limit": 5, "memory_limit": 256}',
    'two/subtasks.json': '{"subtasks": {"zero": {"score": 30}, "one": {"score": 70}}}',
    'two/tests/mapping': 'zero 0\none 1\n',
    ...Object.fromEntries(['0.in', '0.out', '1.in', '1.out'].map((name) => [`two/tests/${name}`, name[0]])),
  });
  const { contest, database, signedIn, at } = await stage({ problems: [{ problem: `${folder}/two` }] });
  const { api } = await signedIn('Ada');
  const { id } = await api.submit(upload('print(0)', 'main.py', 'two'));
  await judgeAll(contest, executor);
  await at(minute(2));
  expect((await api.report({ id })).subtasks).toEqual([
    { name: 'Subtask 1', verdict: 'AC', points: 30, full: 30 },
    { name: 'Subtask 2', verdict: 'WA', points: 0, full: 70 },
  ]);
  changeSiteSettings(database, { feedback: 'result' });
  await at(minute(3));
  expect(await api.report({ id })).toMatchObject({ points: 30, subtasks: [] });
});
