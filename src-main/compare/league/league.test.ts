import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { leagueReport, type LeagueReport } from '../../../src-shared/league/report.ts';
import { startTiltyard, tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { MemoryBlobs } from '../../platform/index.ts';
import { openProblem } from '../../problems/index.ts';
import { Leagues } from '../../store/leagues.ts';
import { keptLeagues } from './league.ts';
import { Roster } from './roster.ts';

const folder = scratchFolder({ 'rider.c': readFileSync(join(import.meta.dirname, '..', 'testing', 'rider.c')) });
const rider = join(folder, 'rider.c');
/** One that looks ahead, one that does not, and one that crashes. */
const riders = [rider, rider, rider, '--env', '2=CARE=0', '--env', '3=CRASH=1'];

type Printed = LeagueReport & { matches: { test: string; players: { bot: string }[] }[] };
async function league(...args: string[]): Promise<Printed> {
  const { status, stdout, stderr } = await tiltyard('league', ...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const gamesKept = (seed: string) => keptLeagues().find(({ request }) => request.seed === seed)?.games ?? 0;
async function underWay(seed: string, ...args: string[]) {
  const started = startTiltyard(['league', 'cycles', ...args, '--seed', seed, '--json']);
  onTestFinished(() => void started.child.kill('SIGKILL'));
  await vi.waitUntil(() => gamesKept(seed) >= 3, { timeout: 60_000, interval: 5 });
  return started;
}

test('few bots play a round robin from every seat, and after a kill go on to the same table', async () => {
  const args = [...riders, '--games', '60'];
  const killed = await underWay('kill', ...args);
  killed.child.kill('SIGKILL');
  await killed.done;
  const kept = gamesKept('kill');

  const resumed = await league('cycles', ...args, '--seed', 'kill', '--replays', join(folder, 'replays'));
  expect(resumed).toMatchObject({ kept, games: 60, stopped: 'complete' });
  expect(resumed.rows).toMatchObject([
    { rank: 1, label: 'rider.c', games: 40, faults: 0 },
    { rank: 2, games: 40, wins: expect.any(Number), faults: 0 },
    { rank: 3, games: 40, losses: 40, faults: 40, firstFault: { verdict: 'RTE' } },
  ]);
  expect(resumed.cross[0][2]).toEqual({ wins: 20, draws: 0, losses: 0 });
  for (const [one, other, ...more] of Map.groupBy(resumed.matches, ({ test }) => test).values())
    expect([one.players[0].bot, one.players[1].bot, more]).toEqual([other.players[1].bot, other.players[0].bot, []]);
  expect(readdirSync(join(folder, 'replays'))).toHaveLength(60);
  expect(await league('cycles', ...args, '--seed', 'kill', '--fresh')).toMatchObject({ kept: 0, rows: resumed.rows });
});

test('a bot joins a league that is being played', async () => {
  const playing = await underWay('join', rider, rider, '--env', '2=CARE=0', '--games', '100000');
  const other = await underWay('other', rider, rider, '--name', '1=odd', '--games', '100000');
  const { id } = keptLeagues().find(({ request }) => request.seed === 'join')!;
  const unsaid = await tiltyard('league', 'cycles', rider, '--join');
  expect(unsaid.stderr).toMatch(new RegExp(`the latest, league \\d+ \\(odd, .*Also .* league ${id} .*--into`));
  const late = await tiltyard('league', 'cycles', rider, '--env', 'CARE=9', '--name', '1=late', '--into', String(id));
  expect(late).toMatchObject({ status: 0, stderr: '' });
  other.child.kill('SIGKILL');
  await other.done;
  const [renamed, broken] = [join(folder, 'renamed.c'), join(folder, 'broken.c')];
  copyFileSync(rider, renamed);
  writeFileSync(broken, 'int main( {');
  const again = await tiltyard('league', 'cycles', renamed, broken, '--env', 'CARE=9', '--join', '--json');
  expect([again.status, JSON.parse(again.stdout)]).toEqual([
    1,
    { league: id, joined: [], present: [renamed], refused: [broken] },
  ]);
  expect(again.stderr).toMatch(/already, as late\.[^]*does not compile/);
  const then = gamesKept('join');
  await vi.waitUntil(() => gamesKept('join') > then + 60, { timeout: 60_000 });
  playing.child.kill('SIGKILL');
  await playing.done;
  const without = await league('cycles', rider, rider, '--env', '2=CARE=0', '--games', '2', '--seed', 'join');
  expect(without.warnings).toEqual([expect.stringContaining(`also had ${rider}.`)]);
  using store = new Leagues();
  const { request } = store.list().find((each) => each.id === id)!;
  expect(request.programs).toMatchObject([{}, {}, { name: 'late' }]);
  expect(new Set(store.games(id).flatMap(({ players }) => players.map(({ bot }) => bot))).size).toBe(3);
});

test('a league says why it has not kept the games of a bot that did not compile', async () => {
  const broken = join(scratchFolder({ 'broken.c': 'int main( {' }), 'broken.c');
  const play = () => league('cycles', rider, rider, broken, '--env', '2=CARE=0', '--games', '6', '--seed', 'broken');
  expect(await play()).toMatchObject({ games: 6, warnings: [] });
  expect(await play()).toMatchObject({
    games: 6,
    kept: 2,
    warnings: [expect.stringMatching(/^broken\.c did not compile last time, so 4 games are played anew/)],
  });
});

test('namesakes are told apart by their folders, and twins by numbers', async () => {
  const club = scratchFolder({ 'ann/bot.py': '1', 'bob/bot.py': '2', 'bob/old.py': '3' });
  const blobs = new MemoryBlobs();
  const roster = new Roster(await openProblem('cycles', blobs, null), blobs);
  for (const path of ['ann/bot.py', 'bob/bot.py', 'bob/old.py', 'bob/old.py'])
    roster.add({ program: join(club, path) });
  expect(roster.bots.map(({ label }) => label)).toEqual(['ann/bot.py', 'bob/bot.py', 'old.py (3)', 'old.py (4)']);
});

test('a file that is put back stands for its earlier bot again', async () => {
  const blobs = new MemoryBlobs();
  const problem = await openProblem('cycles', blobs, null);
  const [roster, choice] = [new Roster(problem, blobs), { program: join(folder, 'mine.py') }];
  const saved = (text: string) => (writeFileSync(choice.program, text), roster.load(choice));
  roster.add(choice, saved('print("U")'));
  roster.add(choice, saved('print("D")'));
  const programs = () => roster.bots.map(({ choice }) => choice.program.replace(/^build:\d+/, 'retired'));
  expect(programs()).toEqual(['retired', choice.program]);
  roster.revert(choice, saved('print("U")'));
  expect(programs()).toEqual([choice.program, 'retired']);
});

test('a referee’s fault counts for no one', async () => {
  const game = scratchFolder({ 'tiltyard.yaml': 'referee: rules.c', 'rules.c': 'int main(void) { return 1; }' });
  const { status, stdout } = await tiltyard('league', game, rider, rider, '--games', '4', '--json');
  expect(status).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ games: 0, uncounted: 4, rows: [{ games: 0, faults: 0 }, { games: 0 }] });
});

test('games from before a change in the referee’s folder are kept, with a warning', async () => {
  const referee = '#include <stdio.h>\nint main(void) { puts("end 1 1"); }';
  const game = scratchFolder({ 'tiltyard.yaml': 'referee: rules.c', 'rules.c': referee, 'map.txt': 'old' });
  const play = (...more: string[]) => league(game, rider, rider, '--env', '2=CARE=0', '--games', '2', ...more);
  const isWarned = ({ warnings }: Printed) => warnings.join().includes('beside the referee');
  expect(isWarned(await play())).toBe(false);
  writeFileSync(join(game, 'map.txt'), 'new');
  const [resumed, fresh] = [await play(), await play('--fresh')];
  expect([resumed.kept, isWarned(resumed), isWarned(fresh)]).toEqual([2, true, false]);
});

test('a package’s own solvers play in a league and in a comparison', async () => {
  const game = join(folder, 'four');
  await tiltyard('problem', 'new', game, '--kind', 'duel');
  const { rows } = await league(game, 'ref:simple', 'ref:baseline', '--games', '2');
  expect(rows[0]).toMatchObject({ program: 'ref:baseline', games: 2 });
  const { stdout } = await tiltyard('compare', game, 'ref:simple', 'ref:baseline', '--runs', '1', '--json');
  expect(JSON.parse(stdout).pairs).toMatchObject([{ runs: 1, wins: 1 }]);
});

test('the leagues of format 1 open whole', () => {
  copyFileSync(join(import.meta.dirname, '..', '..', 'store', 'fixtures', 'leagues-v1.sqlite'), join(folder, 'old'));
  using store = new Leagues(join(folder, 'old'));
  const [{ id, request, ...rest }] = store.list();
  expect(rest).toMatchObject({ games: 4, target: 4, playing: false });
  expect(request).toMatchObject({
    problem: 'cycles',
    programs: [{ program: 'ref:simple' }, { program: 'ref:baseline' }],
  });
  const games = store.games(id);
  const bots = games[0].players.map(({ bot }) => ({ id: bot, program: '', label: '', args: [], flags: [] }));
  const setup = { id, problem: '', title: '', players: 2, bots, programs: [], target: 4, warnings: [] };
  expect(leagueReport({ setup, games, stopped: null }).rows).toMatchObject([{ wins: 4 }, { losses: 4 }]);
});
