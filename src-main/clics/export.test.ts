import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ruleNames } from '../../src-shared/standings/rules/index.ts';
import type { Contest } from '../contest/contest.ts';
import { addTeam } from '../contest/setup/teams.ts';
import { ignoreSubmission, overrideResult } from '../contest/judging/rulings.ts';
import { sourceOf, submissionDetail } from '../contest/submissions/submissions.ts';
import { hand, judgeAll, newContest, places, ScriptedExecutor, threeTests } from '../contest/testing/contests.ts';
import { tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { writeValue } from '../store/settings.ts';
import { exportContest } from './export.ts';
import { readOrigin } from './origin.ts';
import { finalTable, oddName, smallContest } from './testing/small-contest.ts';
import { imported, jsonFiles } from './testing/sources.ts';
import { idsFor, letters } from './write/snapshot.ts';

const start = Date.UTC(2020, 0, 1);
const minute = (count: number) => start + count * 60_000;

async function exported(contest: Contest) {
  const { folder, warnings } = await exportContest(contest, join(scratchFolder(), 'package'));
  const text = (name: string) => readFileSync(join(folder, name), 'utf8');
  const events = text('event-feed.ndjson')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { folder, warnings, events, read: (name: string) => JSON.parse(text(`${name}.json`)) };
}

test('an imported contest comes back the same, from the package and from its feed alone', async () => {
  const { folder, read, events } = await exported((await imported(scratchFolder(jsonFiles()))).contest);
  for (const source of [folder, join(folder, 'event-feed.ndjson')]) {
    const { table, warnings } = await imported(source);
    expect([table(), warnings]).toEqual([finalTable, []]);
  }
  expect(read('contest')).toMatchObject({ id: 'spring', start_time: '2021-04-05T07:00:00.000Z', penalty_time: 20 });
  expect(read('problems')[0]).toMatchObject({ id: 'hats', label: 'A', rgb: '#ff0000', time_limit: 2.5 });
  expect(read('teams')[0]).toMatchObject({ id: 't1', name: oddName, label: '101', organization_id: 'u1' });
  expect(read('scoreboard').rows[1]).toEqual({
    rank: 2,
    team_id: 't1',
    score: { num_solved: 1, total_time: 50, time: 30 },
    problems: [
      { problem_id: 'hats', num_judged: 2, num_pending: 0, solved: true, time: 30 },
      { problem_id: 'rope', num_judged: 0, num_pending: 0, solved: false },
    ],
  });
  const { type, data } = events.at(-1);
  expect([type, data.frozen, data.thawed]).toEqual(['state', '2021-04-05T08:30:00.000Z', null]);
  expect(data.ended < data.finalized && data.finalized < data.end_of_updates).toBe(true);
});

test("the jury's awards are kept until a result changes", async () => {
  const awards = [{ id: 'fair-play', citation: 'Fair play', team_ids: ['t3'] }];
  const { contest } = await imported(scratchFolder(jsonFiles({ ...smallContest(), awards })));
  expect((await exported(contest)).read('awards')).toEqual(awards);
  overrideResult(contest.database, { submission: 9, verdict: 'WA', reason: 'appeal' });
  const earned = (await exported(contest))
    .read('awards')
    .map(({ id, team_ids }: (typeof awards)[0]) => `${id} ${team_ids}`);
  expect(earned).toEqual([
    'winner t1',
    'gold-medal t1',
    'silver-medal t2',
    'first-to-solve-hats t1',
    'group-winner-north t1',
  ]);
});

test.each(ruleNames)('a contest under the %s rule keeps its standings and its sources', async (rule) => {
  const clock = {
    start,
    lengthMs: 3_600_000,
    freezeMs: 600_000,
    pauses: [{ from: minute(5), to: minute(15) }],
    thawed: false,
  };
  const contest = await newContest({
    rule,
    clock,
    problems: [{ problem: 'string', testPaths: threeTests(), weight: 2.5 }],
  });
  addTeam(contest.database, { name: oddName, organisation: 'École 1', groups: ['Year 7'] }, { id: 'é 1' });
  addTeam(contest.database, { name: 'Cheat', status: 'disqualified' });
  hand(contest, oddName, 'WA', { at: minute(1) });
  hand(contest, oddName, '10 20 30', { at: minute(65) });
  hand(contest, 'Ben', '5 WA 7', { at: minute(20) });
  hand(contest, 'Cheat', '1', { at: minute(2) });
  const ignored = hand(contest, 'Ben', '1', { at: minute(21) });
  expect((await exported(contest)).read('state').finalized).toBeNull();
  await judgeAll(contest, new ScriptedExecutor());
  ignoreSubmission(contest.database, { submission: ignored, ignored: true, reason: 'copied' });

  const { folder, read, warnings } = await exported(contest);
  const again = await imported(folder);
  const rounded = (of: Contest) =>
    places(of)
      .slice(0, 2)
      .map(([rank, team, score]) => [rank, team, Number(score).toFixed(6)]);
  expect([rounded(again.contest), warnings, again.warnings]).toEqual([rounded(contest), [], []]);
  expect(again.table()).toHaveLength(2);
  expect(await sourceOf(again.contest, 4)).toMatchObject([{ path: 'main.py', text: '10 20 30' }]);
  expect(read('submissions').at(-1)).toMatchObject({ team_id: 'e-1', contest_time: '0:55:00.000' });
});

test('partial points have a type that is solved, as the resolver needs, and come back as a rejection', async () => {
  const source = smallContest();
  source.contest.scoreboard_type = 'score';
  source.judgements.push({ id: 'j100', submission_id: 's1', judgement_type_id: 'WA', score: 40 });
  const { folder, read } = await exported((await imported(scratchFolder(jsonFiles(source)))).contest);
  const { judgement_type_id: type } = read('judgements').find(({ score }) => score === 40);
  expect(read('judgement-types').find(({ id }) => id === type).solved).toBe(true);
  expect(submissionDetail((await imported(folder)).contest, 3).judgements).toMatchObject([
    { verdict: 'WA', points: 40 },
  ]);
});

test('a contest without a clock lasts to its last submission', async () => {
  const contest = await newContest();
  hand(contest, 'Anna', '3', { at: Date.now() + 90_000 });
  expect((await exported(contest)).warnings).toEqual([expect.stringContaining('No result yet for 1 submission')]);
  await judgeAll(contest, new ScriptedExecutor());
  const { folder, read } = await exported(contest);
  expect(read('contest').duration).toBe('0:02:00.000');
  expect(places((await imported(folder)).contest)).toEqual([[1, 'Anna', 100]]);
});

test('an export replaces an earlier one of the same contest, and nothing else', async () => {
  const contest = await newContest();
  const { folder } = await exported(contest);
  writeFileSync(join(folder, 'logo.png'), '');
  hand(contest, 'Anna', '3');
  await exportContest(contest, folder);
  expect(readdirSync(folder, { recursive: true })).toEqual(
    expect.arrayContaining(['logo.png', join('submissions', '1', 'files.zip')]),
  );
  await expect(exportContest(await newContest({ name: 'Other' }), folder)).rejects.toThrow('was left as it is');

  const empty = scratchFolder();
  await expect(exportContest(contest, empty, AbortSignal.abort())).rejects.toThrow();
  expect(readdirSync(empty)).toEqual([]);
});

test('ids and labels are fit for CLICS, and distinct', () => {
  const names = ['a b', 'a-b', '队', '伍', '.x.', 'y'.repeat(40)];
  expect(names.map(idsFor(names))).toEqual(['a-b-1', 'a-b', 'id', 'id-2', 'x', 'y'.repeat(28)]);
  expect([0, 25, 26].map(letters)).toEqual(['A', 'Z', 'AA']);
});

test("the first format of a source's details still opens", async () => {
  const { database } = await newContest();
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, 'fixtures', 'origin-1.json'), 'utf8'));
  database.write(() => writeValue(database, 'clics', stored));
  expect(readOrigin(database)).toEqual(stored);
});

test('the command line imports, ranks a group by imported ids, and exports', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'cup.tiltyard');
  expect((await tiltyard('contest', 'import', file, scratchFolder(jsonFiles()))).stdout).toContain(
    '4 teams and 10 submissions',
  );
  const { rows } = JSON.parse((await tiltyard('contest', 'standings', file, '--group', 'north', '--json')).stdout);
  expect(rows[0]).toMatchObject({ rank: 1, id: 't1', team: oddName, score: 1, penalty: 50 });
  expect((await tiltyard('contest', 'export', file, join(folder, 'out'))).status).toBe(0);
  expect((await imported(join(folder, 'out', 'contest.json'))).table()).toEqual(finalTable);
});
