import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { cellLook } from '../../../src-shared/standings/leaderboard.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { addTeam } from '../setup/teams.ts';
import { hand, judgeAll, newContest, ScriptedExecutor } from '../testing/contests.ts';
import { renderResults, saveResults } from './export.ts';
import { standingsOf } from './standings.ts';
import { takeHomeOf, writeTakeHomePages } from './take-home.ts';

const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', '＝1'];
const markup = '</script><img src=x onerror="alert(1)">';

test('no name becomes a formula or markup', async () => {
  const contest = await newContest({ name: markup });
  for (const name of [...formulas, markup]) addTeam(contest.database, { name, organisation: name, groups: [name] });
  const cells: string[] = parse(renderResults(contest, 'csv')).flat();
  expect(cells.filter((cell) => /^[=+\-@＝]/.test(cell))).toEqual([]);
  expect(cells).toEqual(expect.arrayContaining([markup, ...formulas.map((name) => `'${name}`)]));
  expect(renderResults(contest, 'html', { group: markup })).not.toMatch(/<\/?(script|img)/);
  expect(JSON.parse(renderResults(contest, 'json')).rows).toContainEqual(
    expect.objectContaining({ team: markup, score: 0, penalty: 0 }),
  );
  expect(() => saveResults(contest, contest.file, 'csv')).toThrow('the contest itself');
});

test("a take-home page holds its team's results alone, with the first failure in front", async () => {
  const contest = await newContest();
  hand(contest, 'a/b', '1 WA RTE');
  hand(contest, 'a:b', '1');
  hand(contest, 'Rival', '7');
  await judgeAll(contest, new ScriptedExecutor());
  const { rank, submissions, replays } = takeHomeOf(contest, '1');
  expect([rank, submissions.length, submissions[0].worstRun]).toEqual([3, 1, submissions[0].runs[1].id]);
  expect(Object.keys(replays).map(Number)).toEqual(submissions[0].runs.map(({ id }) => id));
  const pages = await writeTakeHomePages(contest, scratchFolder());
  expect(pages.map((path) => basename(path))).toEqual(['a-b.html', 'a-b 2.html', 'Rival.html']);
  expect(pages.map((path) => readFileSync(path, 'utf8').includes('Rival'))).toEqual([false, false, true]);
});

test('take-home pages wait for the end, as they hold secret tests', async () => {
  const contest = await newContest({
    clock: { start: Date.now(), lengthMs: 3_600_000, freezeMs: 0, pauses: [], thawed: false },
  });
  await expect(writeTakeHomePages(contest, scratchFolder())).rejects.toThrow('once the contest is over');
});

test('the exported page colours a cell as the window does', async () => {
  const contest = await newContest();
  hand(contest, 'Won', '1');
  hand(contest, 'Lost', 'WA');
  await judgeAll(contest, new ScriptedExecutor());
  hand(contest, 'Lost', '1');
  hand(contest, 'Waiting', '1');
  const kinds = standingsOf(contest).rows.map(({ cells }) => cellLook(cells[0], 'points', 1)?.kind);
  expect(kinds).toEqual(['solved', 'failed', 'pending']);
  expect([...renderResults(contest, 'html').matchAll(/<td class="(\w+)" title/g)].map(([, kind]) => kind)).toEqual(
    kinds,
  );
});
