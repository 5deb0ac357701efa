import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gamesIn, type Score } from '../../../src-shared/ratings/index.ts';
import { unplayed } from '../../../src-shared/run.ts';
import { rank } from '../../../src-shared/standings/board.ts';
import { revealSteps, standingsAfter } from '../../../src-shared/standings/reveal.ts';
import { ruleNames } from '../../../src-shared/standings/rules/index.ts';
import { exportContest } from '../../clics/export.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { finishMatch, nextMatch, readMatch } from '../../store/matches.ts';
import { replayBytes } from '../../store/replays.ts';
import { makeChange } from '../changes/changes.ts';
import { lastChanges } from '../changes/undo.ts';
import type { Contest } from '../contest.ts';
import { findTeamByNameOrId } from '../find.ts';
import { mendJudgeErrors } from '../judging/judge-errors.ts';
import { queueState } from '../judging/queue.ts';
import { applyRejudge, previewRejudge, startRejudge } from '../judging/rejudge.ts';
import { ignoreSubmission, overrideResult } from '../judging/rulings.ts';
import { Scheduler } from '../judging/scheduler.ts';
import { addSolver } from '../setup/solvers.ts';
import { ceremonyOf } from '../results/ceremony.ts';
import { renderResults } from '../results/export.ts';
import { standingsOf } from '../results/standings.ts';
import { writeTakeHomePages } from '../results/take-home.ts';
import { changeClock } from '../setup/clock.ts';
import { updateProblem } from '../setup/problems.ts';
import { updateSettings } from '../setup/settings.ts';
import { updateTeam } from '../setup/teams.ts';
import { submissionDetail } from '../submissions/submissions.ts';
import { botContest, enter, ScriptedReferee, withCycles } from '../testing/bots.ts';
import { hand, judgeAll, newContest, open, places, threeTests } from '../testing/contests.ts';
import { gameList, ladderTable } from './games.ts';
import { MatchLane } from './lane.ts';

const patiently = { timeout: 60_000, interval: 10 };
const running = () => ({ start: Date.now() - 60_000, lengthMs: 3_600_000, freezeMs: 0, pauses: [], thawed: false });
const order = (contest: Contest, view = {}) => standingsOf(contest, view).rows.map(({ team }) => team);
const pointsOf = (contest: Contest) =>
  Object.fromEntries(standingsOf(contest).rows.map((row) => [row.team, row.score]));
const stage = (contest: Contest) => ladderTable(contest).progress.stage;
const idOf = (contest: Contest, name: string) => findTeamByNameOrId(contest.database, name).id;
const undo = ({ database }: Contest) => makeChange(database, { kind: 'undo', entries: lastChanges(database, 1) });

async function judged(contest: Contest, referee = new ScriptedReferee()) {
  await judgeAll(contest, referee);
  return referee;
}

async function settled(bots: Record<string, string>, settings = {}) {
  const contest = await botContest(settings);
  const ids = enter(contest, bots);
  return { contest, database: contest.database, ids, referee: await judged(contest) };
}

async function rejudge(contest: Contest, submission: number) {
  const { id } = startRejudge(contest.database, { submission });
  await judged(contest);
  applyRejudge(contest.database, id);
}

test('the ladder rests, a latest bot takes its team’s place, and a final on fresh fields decides', async () => {
  const contest = await botContest({ clock: running() });
  enter(contest, { Ann: '9', Bob: '5', Cy: '1' });
  const ladder = await judged(contest);
  expect([order(contest), stage(contest)]).toEqual([['Ann', 'Bob', 'Cy'], 'ladder']);
  expect(renderResults(contest, 'html')).toMatch(/provisional.*~\d/s);
  expect(renderResults(contest, 'csv')).toMatch(/,provisional\r?\n.*,cycles\r?\n/);
  expect((await judged(contest)).played).toEqual([]);

  enter(contest, { Ann: '3' });
  await judged(contest, ladder);
  expect(order(contest)).toEqual(['Bob', 'Ann', 'Cy']);
  const { rows, cross, withReplaced } = ladderTable(contest);
  const total = (scores: Score[]) => scores.reduce((sum, score) => sum + gamesIn(score), 0);
  expect(withReplaced).toBeGreaterThan(0);
  expect(total(cross.flat()) + withReplaced).toBe(total(rows));

  changeClock(contest.database, { action: 'end' }, true);
  const { matches } = await judged(contest);
  expect(ladderTable(contest).progress).toEqual({ stage: 'settled', played: 6, total: 6 });
  expect(matches.filter(({ test }) => ladder.played.some((job) => job.test.hash === test.hash))).toEqual([]);
  for (const [first, second] of Map.groupBy(matches, ({ test }) => test.hash).values())
    expect(second.players).toEqual(first.players.toReversed());
  const { Bob, Ann, Cy } = pointsOf(contest);
  expect([Bob > 85, Ann, Bob + Cy]).toEqual([true, expect.closeTo(50, 4), expect.closeTo(100, 4)]);
  expect(ladderTable(contest).cross[0].map(({ wins }) => wins)).toEqual([0, 2, 2]);
  expect(renderResults(contest, 'html')).not.toMatch(/provisional|~/);
});

test('bots have no secret tests, so take-home pages do not stand in the way of more time', async () => {
  const contest = await botContest({ clock: running() });
  await expect(writeTakeHomePages(contest, scratchFolder())).rejects.toThrow('shows how it finished');
  changeClock(contest.database, { action: 'end' });
  await writeTakeHomePages(contest, scratchFolder());
  expect(changeClock(contest.database, { action: 'extend', byMs: 600_000 })).toEqual([]);
});

test('a bot that cannot make a move replaces none, and one that crashes later plays', async () => {
  const { contest } = await settled({ Ann: '9' });
  expect([pointsOf(contest), stage(contest)]).toEqual([{ Ann: 100 }, 'alone']);
  const ids = [...enter(contest, { Ann: 'CE', Bob: 'cornered', Cy: 'crash' }), ...enter(contest, { Ann: 'crash' })];
  await judged(contest);
  expect(ids.map((id) => submissionDetail(contest, id).verdict)).toEqual(['CE', 'AC', 'RTE', 'RTE']);
  expect(submissionDetail(contest, ids[1]).message).toContain('will lose it a game');
  expect(ladderTable(contest).rows.map(({ label, submission, faults }) => [label, submission, faults])).toEqual([
    ['Ann', 1, 0],
    ['Bob', ids[1], 4],
  ]);
  expect(pointsOf(contest).Cy).toBe(0);
});

test.each(ruleNames)('under the %s rule it stands beside another problem, and exports as CLICS', async (rule) => {
  const problems = [...withCycles({ weight: 2 }).problems, { problem: 'string', testPaths: threeTests(), games: 4 }];
  const contest = await botContest({ rule, problems });
  enter(contest, { Ann: '1', Bob: '1' });
  hand(contest, 'Bob', '7');
  await judged(contest);
  const [half, solo] = rule === 'icpc' ? [0.5, 1] : [100, 100];
  expect(places(contest)).toEqual([
    [1, 'Bob', half + solo],
    [2, 'Ann', half],
  ]);
  const { folder } = await exportContest(contest, join(scratchFolder(), 'package'));
  const read = (name: string) => JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
  expect(read('contest').scoreboard_type).toBe('score');
  expect(read('judgements').map(({ score }: { score: number }) => score)).toEqual([half, half, solo]);
  expect(read('scoreboard').rows[0].score.score).toBe(half + solo);
  expect(read('state').finalized).not.toBeNull();
});

test('the field is the ranked teams; a hidden team moves no one, and a disqualified one’s games go', async () => {
  const { contest, database } = await settled({ Ann: '4', Bob: '4', Cy: '9' }, { solvers: ['ref:simple'] });
  const before = pointsOf(contest);
  expect(order(contest)).toEqual(['Cy', 'ref:simple', 'Ann', 'Bob']);
  updateTeam(database, idOf(contest, 'Cy'), { status: 'disqualified' });
  expect(pointsOf(contest)).toMatchObject({ Ann: 50, Bob: 50, Cy: 0 });
  expect(gameList(contest, { team: idOf(contest, 'Cy') }).total).toBe(0);
  undo(contest);
  expect([pointsOf(contest), (await judged(contest)).played]).toEqual([before, []]);

  const [id] = enter(contest, { Jury: '99' });
  updateTeam(database, idOf(contest, 'Jury'), { status: 'hidden' });
  await judged(contest);
  expect([pointsOf(contest), stage(contest)]).toEqual([before, 'settled']);
  expect(submissionDetail(contest, id).points).toBeGreaterThan(60);
  expect(JSON.stringify(gameList(contest, { public: true }))).not.toContain('Jury');
});

test.each([{ Ann: '9', Bob: '5' }, { Bob: '5' }, { Ann: '9', Bob: '5', Cy: '1' }])(
  'a pace-setter has the points of a team that plays as well, among %o',
  async (bots) => {
    const points = pointsOf((await settled(bots as Record<string, string>, { solvers: ['ref:simple'] })).contest);
    expect(points['ref:simple']).toBeCloseTo(points.Bob, 3);
  },
);

test('rulings, a move, a rejudge and new limits take effect, and an undo brings the old games back', async () => {
  const { contest, database, ids, referee } = await settled({ Ann: '9', Bob: '5', Cy: '1' });
  const before = pointsOf(contest);
  const undone = async () => {
    undo(contest);
    expect([pointsOf(contest), stage(contest), (await judged(contest)).played]).toEqual([before, 'settled', []]);
  };
  ignoreSubmission(database, { submission: ids[0], ignored: true, reason: 'Copied' });
  expect(order(contest)).toEqual(['Bob', 'Cy', 'Ann']);
  await undone();
  overrideResult(database, { submission: ids[2], verdict: 'AC', points: 99.5, reason: 'Appeal' });
  expect(pointsOf(contest).Cy).toBe(99.5);
  await undone();
  makeChange(database, { kind: 'move', submission: ids[2], team: idOf(contest, 'Ann') });
  expect(order(contest)).toEqual(['Bob', 'Ann', 'Cy']);
  await undone();

  updateProblem(database, 'cycles', { limits: { memoryMb: 100 } });
  const { matches } = await judged(contest);
  expect(matches.map(({ limits }) => limits)).toEqual(Array(6).fill({ cpuMs: 1000, memoryMb: 100, cpuPerTurnMs: 20 }));
  await undone();

  const { id } = startRejudge(database, { submission: ids[0] });
  expect((await judged(contest)).matches).toEqual([]);
  expect(previewRejudge(contest, id)).toMatchObject({ verdicts: [], ranks: [], bots: 1 });
  applyRejudge(database, id);
  expect(stage(contest)).toBe('final');
  const again = (await judged(contest)).matches.map(({ test }) => test.hash);
  expect([again.length, pointsOf(contest)]).toEqual([4, before]);
  expect(referee.matches.map(({ test }) => test.hash)).toEqual(expect.arrayContaining(again));
  await undone();
});

test.each([
  [3, 3],
  [3, 4],
  [11, 4],
])('a rejudge among %i bots in games of %i plays the same fields from the same seats', async (count, players) => {
  const bots = Object.fromEntries(Array.from({ length: count }, (_, at) => [`T${at}`, String(50 - at)]));
  const { contest, ids, referee } = await settled(bots, withCycles({ players }));
  const told = ({ matches }: ScriptedReferee) =>
    matches.map((job) => [job.test.name, ...job.players.map(({ name }) => name)].join()).sort();
  const before = pointsOf(contest);
  await rejudge(contest, ids[1]);
  expect(told(await judged(contest))).toEqual(told(referee).filter((game) => game.includes('T1.py')));
  expect([pointsOf(contest), stage(contest)]).toEqual([before, 'settled']);
});

// The fields' names below are those that version 0.3.0 drew in the same contests.
test('a meeting that version 0.3.0 began after a rejudge ends on its field', async () => {
  const { contest, database, ids } = await settled({ Ann: '9', Bob: '5', Cy: '1' });
  await rejudge(contest, ids[0]);
  database.write(new MatchLane(contest).settling() as () => void);
  const results = [2, 1].map((rank) => ({ ...unplayed('CE', '', true), verdict: 'AC' as const, rank }));
  const outcome = { results, test: 'field-c4d7b7dc', moves: 0, judgedBy: '' };
  database.write(() => finishMatch(database, nextMatch(database) as number, outcome, null));
  const fields = (await judged(contest)).matches.map(({ test }) => test.name);
  expect(fields).toEqual(['field-c4d7b7dc', 'field-edbb1480', 'field-edbb1480']);
});

test('bots that came after a rejudge have the fields that version 0.3.0 gave them', async () => {
  const { contest, ids } = await settled({ Ann: '1' });
  await rejudge(contest, ids[0]);
  enter(contest, { Ann: '9', Bob: '5', Cy: '1' });
  await judged(contest);
  const games = gameList(contest, { counted: true }).rows.map(({ test }) => test);
  expect(games.slice(-2)).toEqual(['field-b5635859', 'field-b5635859']);
});

test.each([2, 3, 5, 12])('%i bots play games of four, each in every seat equally often', async (count) => {
  const bots = Object.fromEntries(Array.from({ length: count }, (_, at) => [`T${at}`, String(50 - at)]));
  const { contest, referee } = await settled(bots, withCycles({ players: 4 }));
  expect([order(contest), stage(contest)]).toEqual([Object.keys(bots), 'settled']);
  for (const team of Object.keys(bots)) {
    const times = [0, 1, 2, 3].map(
      (seat) => referee.matches.filter(({ players }) => players[seat].name === `${team}.py`).length,
    );
    expect(new Set(times).size).toBe(1);
  }
});

test('a large ladder comes to rest too, with games for every bot', async () => {
  const bots = Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`T${at}`, String(50 - at)]));
  const { contest } = await settled(bots, { clock: running(), ...withCycles({ games: 8 }) });
  expect(gameList(contest, { limit: 1 }).total).toBeLessThanOrEqual((14 * 8) / 2 + 4);
  expect(ladderTable(contest).rows.filter(({ games }) => games < 2)).toEqual([]);
});

test('the host’s own fields are all played in the final, and terms that cannot be are refused', async () => {
  const fields = scratchFolder({ 'a.txt': '3 2 3\n012\n...\n', 'b.txt': '3 3 3\n012\n...\n...\n' });
  const { referee, database } = await settled({ Ann: '3', Bob: '2', Cy: '1' }, withCycles({ testPaths: [fields] }));
  expect(referee.matches.map(({ test }) => test.name)).toEqual(['a', 'a', 'a', 'b', 'b', 'b']);
  expect(() => updateProblem(database, 'cycles', { players: 2 })).toThrow('The test a is for 3 players');
  await expect(botContest(withCycles({ players: 5 }))).rejects.toThrow('for 2 to 4 players');
  await expect(newContest({ problems: [{ problem: 'string', players: 2 }] })).rejects.toThrow('plays alone');
});

test('games that repeat each other on one of the host’s fields do not narrow the intervals', async () => {
  const testPaths = [scratchFolder({ 'a.txt': '3 2 2\n0.1\n...\n' })];
  const { contest } = await settled(
    { Ann: '9', Bob: '5' },
    { clock: running(), ...withCycles({ testPaths, games: 20 }) },
  );
  const [ann, bob] = ladderTable(contest).rows;
  expect([ann.wins, ann.low < bob.high]).toEqual([20, true]);
});

test('a referee’s fault counts for no one, and its games are played again once it is mended', async () => {
  const contest = await botContest();
  enter(contest, { Ann: '9', Bob: '5' });
  const referee = Object.assign(new ScriptedReferee(), { broken: true });
  await judged(contest, referee);
  expect([pointsOf(contest), stage(contest)]).toEqual([{ Ann: 0, Bob: 0 }, 'final']);
  expect(queueState(contest).games).toMatchObject({ left: 0, voided: 4 });
  expect(JSON.stringify(gameList(contest, { public: true }))).not.toContain('/home/host');
  referee.broken = false;
  await mendJudgeErrors(contest.database, referee, new AbortController().signal);
  await judged(contest, referee);
  expect([pointsOf(contest).Ann > 90, stage(contest), queueState(contest).games?.voided]).toEqual([true, 'settled', 0]);
});

test('a submission goes before the games, and after a restart two judges play each game that is left once', async () => {
  const contest = await botContest(withCycles({ games: 30 }));
  enter(contest, { Ann: '9', Bob: '5' });
  const referee = new ScriptedReferee();
  const scheduler = new Scheduler(contest, referee);
  onTestFinished(() => scheduler.stop());
  let release = () => {};
  const run = referee.run.bind(referee);
  referee.run = (...job) => {
    if (referee.matches.length === 3) referee.gate ??= new Promise<void>((resolve) => (release = resolve));
    return run(...job);
  };
  await vi.waitUntil(() => referee.gate && referee.matches.length === 4, patiently);
  const [id] = enter(contest, { Cy: '1' });
  const before = referee.played.length;
  await vi.waitUntil(() => referee.played.length > before, patiently);
  release();
  await vi.waitUntil(() => submissionDetail(contest, id).verdict, patiently);
  expect(referee.played.slice(before, before + 2).map(({ players }) => players[1].name)).toEqual(['Cy.py', 'Cy.py']);
  // Without a clock, the final waits to be asked for.
  await scheduler.drained();
  expect(stage(contest)).toBe('ladder');
  const onLadder = referee.matches.length;
  scheduler.playFinal();
  await vi.waitUntil(() => referee.matches.length > onLadder + 1, { ...patiently, interval: 0 });
  await scheduler.stop();

  const left = queueState(contest).games?.left;
  const both = await Promise.all([judged(contest), judged(open(contest.file))]);
  expect(both.flatMap(({ played }) => played).length).toBe(left);
  expect(ladderTable(contest).progress).toEqual({ stage: 'settled', played: 48, total: 48 });
});

test('the final goes before the frozen bots’ games, and games that no one waits for leave the queue', async () => {
  const clock = { ...running(), freezeMs: 3_590_000 };
  const contest = await botContest({ clock });
  const { database } = contest;
  enter(contest, { Ann: '9', Bob: '5' }, clock.start);
  enter(contest, { Cy: '1' });
  await judged(contest);
  const queued = () => {
    const settle = new MatchLane(contest).settling();
    if (settle) database.write(settle);
    return [queueState(contest).games?.left, readMatch(database, nextMatch(database) ?? 0)?.final !== null];
  };
  // Hidden, Ann's bot is a guest too, and is no one's opponent.
  updateTeam(database, idOf(contest, 'Ann'), { status: 'hidden' });
  const [guests] = queued();
  expect(guests).toBeGreaterThan(0);
  changeClock(database, { action: 'end' }, true);
  expect(queued()).toEqual([Number(guests) + 4, true]);
  changeClock(database, { action: 'extend', byMs: 600_000 }, true);
  expect(queued()).toEqual([guests, false]);
  for (const team of ['Ann', 'Cy']) updateTeam(database, idOf(contest, team), { status: 'disqualified' });
  expect(queued()[0]).toBe(0);
});

test.each([3_590_000, 3_600_000])(
  'in a freeze of %i ms, stranded bots get games from a pace-setter',
  async (freezeMs) => {
    const { contest, database, ids, referee } = await settled(
      { Ann: '9', Bob: '1' },
      { clock: { ...running(), freezeMs } },
    );
    expect([referee.matches, queueState(contest).games?.stranded]).toEqual([[], 'cycles']);
    addSolver(database, 'ref:baseline');
    expect([(await judged(contest)).matches.length, queueState(contest).games?.stranded]).toEqual([8, undefined]);
    const [ann, bob] = contest.read((ledger) => {
      const results = ledger.facts().attempts.filter(({ id }) => ids.includes(id));
      return results.map(({ result }) => ledger.board({ frozenFrom: ledger.frozenFrom }).knownPoints('cycles', result));
    });
    expect([Number(ann) > 75, Number(ann) + Number(bob)]).toEqual([true, expect.closeTo(100, 4)]);
  },
);

test('the games’ replays keep to their part of the budget, the newest last to go', async () => {
  const { contest, database } = await settled({ Ann: '9', Bob: '5' }, withCycles({ games: 20 }));
  const budget = replayBytes(database) * 2;
  updateSettings(database, { replayBudgetMb: budget / 2 ** 20 });
  const kept = gameList(contest).rows.map(({ hasReplay }) => hasReplay);
  expect([kept[0], kept.at(-1), submissionDetail(contest, 1).tests[0].run?.hasReplay]).toEqual([true, false, true]);
  updateSettings(database, { replayBudgetMb: 0 });
  expect([replayBytes(database), stage(contest)]).toEqual([0, 'settled']);
});

test('the ceremony goes from the frozen figures to the final ones, and ends with a game of the top two', async () => {
  const start = Date.UTC(2020, 0, 1);
  const contest = await botContest({ clock: { ...running(), start, freezeMs: 600_000 } });
  enter(contest, { Ann: '9', Bob: '5', Cy: '1' }, start);
  enter(contest, { Cy: '20', Di: 'crash' }, start + 3_500_000);
  await judged(contest);
  const scores = ({ rows }: ReturnType<typeof rank>) => rows.map(({ rank, team, score }) => [rank, team, score]);
  const { facts, view, bestGame, undecided } = ceremonyOf(contest);
  expect(order(contest, { public: true })).toEqual(['Ann', 'Bob', 'Cy', 'Di']);
  expect(scores(standingsAfter(facts, view, []))).toEqual(places(contest, { public: true }));
  expect(scores(standingsAfter(facts, view, [...revealSteps(facts, view)]))).toEqual(places(contest));
  expect([bestGame?.final, bestGame?.players.map(({ label }) => label).sort(), undecided]).toEqual([
    true,
    ['Ann', 'Cy'],
    [],
  ]);
});
