import { expect, test } from 'vitest';
import { takeSnapshot } from '../../clics/write/snapshot.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { collect } from '../collect/collect.ts';
import { cancelJudging } from '../judging/queue.ts';
import { applyRejudge, startRejudge } from '../judging/rejudge.ts';
import { overrideResult } from '../judging/rulings.ts';
import { renderResults } from '../results/export.ts';
import { standingsOf } from '../results/standings.ts';
import { changeClock } from '../setup/clock.ts';
import { hand, judgeAll, newContest, places, ScriptedExecutor } from '../testing/contests.ts';
import { admitSubmissions, uncounted } from './moves.ts';

const waiting = { start: null, lengthMs: 3_600_000, freezeMs: 0, pauses: [], thawed: false };

test.each(['admitting', 'collecting again'])('programs from before the start count after %s', async (way) => {
  const contest = await newContest({ clock: waiting });
  const { database } = contest;
  const path = scratchFolder({ 'Ann/string.py': '1' });
  await collect(database, { path, at: Date.now() - 1000 });
  expect((await collect(database, { path })).programs).toMatchObject([{ known: true }]);
  expect(() => admitSubmissions(database)).toThrow('has not started');
  changeClock(database, { action: 'start' });
  expect(uncounted(database).early).toBe(1);
  if (way === 'admitting') admitSubmissions(database);
  else await collect(database, { path });
  await judgeAll(contest, new ScriptedExecutor());
  expect([places(contest), uncounted(database).early]).toEqual([[[1, 'Ann', 100]], 0]);
  expect((await collect(database, { path })).programs).toMatchObject([{ known: true }]);
});

test('an override stays within 100 points, and says when it cannot count', async () => {
  const contest = await newContest({ clock: { ...waiting, start: 0 } });
  const ruling = { submission: hand(contest, 'Late', 'WA'), verdict: 'AC' as const, reason: 'Fair' };
  expect(() => overrideResult(contest.database, { ...ruling, points: 1000 })).toThrow('0 to 100 points');
  expect(overrideResult(contest.database, ruling)).toEqual([expect.stringContaining('out of time')]);
  admitSubmissions(contest.database, ruling.submission);
  expect(places(contest)).toEqual([[1, 'Late', 100]]);
});

test('a cancelled submission is pending nowhere and holds up no first solve, until it is rejudged', async () => {
  const contest = await newContest();
  const { database } = contest;
  cancelJudging(database, hand(contest, 'Ann', '1'));
  hand(contest, 'Bob', '2', { at: Date.now() + 1000 });
  await judgeAll(contest, new ScriptedExecutor());
  const marks = () => standingsOf(contest).rows.map(({ team, cells: [{ pending, first }] }) => [team, pending, first]);
  expect(marks()).toEqual([
    ['Bob', 0, true],
    ['Ann', 0, false],
  ]);
  expect(renderResults(contest, 'html')).not.toContain('1 pending');
  expect([takeSnapshot(contest).submissions.length, uncounted(database).cancelled]).toEqual([1, 1]);
  const { id, total } = startRejudge(database, { cancelled: true });
  await judgeAll(contest, new ScriptedExecutor());
  applyRejudge(database, id);
  expect([total, ...marks()]).toEqual([1, ['Ann', 0, true], ['Bob', 0, false]]);
});
