import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { ruleNames } from '../../../src-shared/standings/rules/index.ts';
import { Scheduler } from '../../contest/judging/scheduler.ts';
import { gameList, ladderTable, replayOfGame } from '../../contest/ladder/games.ts';
import { renderResults } from '../../contest/results/export.ts';
import { historyOf } from '../../contest/results/standings.ts';
import { takeHomeOf } from '../../contest/results/take-home.ts';
import { changeClock } from '../../contest/setup/clock.ts';
import { submissionDetail } from '../../contest/submissions/submissions.ts';
import { enter, ScriptedReferee, withCycles } from '../../contest/testing/bots.ts';
import { judgeAll } from '../../contest/testing/contests.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { writeSettings, readSettings } from '../../store/settings.ts';
import { waitingTrials } from '../../store/trials.ts';
import { exportSite } from '../export.ts';
import { changeSiteSettings } from '../settings.ts';
import { type Browser, browserAt, firstPulse, minute, stage, start, upload } from '../testing/stage.ts';

const rivals = ['Ann', 'Bob', 'Cy'];
const anyBot = fc.constantFrom('1', '4', '4', '9', '20', 'cornered', 'crash', 'CE');
const anyStory = fc.record({
  rule: fc.constantFrom(...ruleNames),
  players: fc.constantFrom(2, 2, 3),
  open: fc.array(fc.tuple(fc.constantFrom('Me', ...rivals), anyBot), { minLength: 2, maxLength: 5 }),
  /** Whether the ladder has come to rest when the freeze begins. */
  rested: fc.boolean(),
  /** Each has a bot for either contest. */
  frozen: fc.array(fc.tuple(fc.constantFrom(...rivals), fc.tuple(anyBot, anyBot)), { minLength: 1, maxLength: 3 }),
  own: anyBot,
});
type Story = typeof anyStory extends fc.Arbitrary<infer Value> ? Value : never;

/** All that a replay holds, as text. */
function opened(bytes: Uint8Array) {
  const { header, dialogue } = decodeReplay(bytes);
  return JSON.stringify(header) + Buffer.from(dialogue.text).toString();
}

/** A team's reports, with every replay that they offer. */
async function ownView({ api }: Browser, ids: number[], most = Infinity) {
  const seen: string[] = [];
  for (const id of ids) {
    const report = await api.report({ id });
    const positions = [...report.tests, ...(report.games ?? []).map((game) => ({ ...game, position: game.id }))];
    seen.push(JSON.stringify(report));
    for (const { position } of positions.filter(({ hasReplay }) => hasReplay).slice(0, most))
      seen.push(opened(await (await api.replay({ id, position })).bytes()));
  }
  return seen;
}

/** What the team "Me", a stranger and the projector learn, in the freeze and after the final. */
async function fromOutside({ rule, players, open, rested, frozen, own }: Story, side: 0 | 1) {
  // The judge goes by the real clock, so this contest runs for long, and is then cut to an hour.
  const clock = { start, lengthMs: 3e11, freezeMs: 3e11 - 40 * 60_000, pauses: [], thawed: false };
  const { contest, database, at, signedIn, codeOf } = await stage(
    { rule, clock, ...withCycles({ players }) },
    { id: 'twin' },
  );
  const judge = () => judgeAll(contest, new ScriptedReferee());
  rivals.forEach(codeOf);
  const me = await signedIn('Me');
  for (const [team, bot] of open) enter(contest, { [team]: bot }, minute(5));
  if (rested) await judge();
  for (const [team, bots] of frozen) enter(contest, { [team]: bots[side] }, minute(41));
  enter(contest, { Me: own }, minute(42));

  const seen: unknown[] = [];
  for (const now of [minute(43), minute(61)]) {
    if (now > minute(60))
      database.write(() =>
        writeSettings(database, {
          ...readSettings(database),
          clock: { ...clock, lengthMs: 3_600_000, freezeMs: 1_200_000 },
        }),
      );
    await judge();
    await at(now);
    const pulse = await firstPulse(me);
    const { total, rows } = gameList(contest, { public: true });
    seen.push(
      pulse,
      await me.api.board(),
      await ownView(
        me,
        pulse.submissions.map(({ id }) => id),
        4,
      ),
    );
    seen.push(ladderTable(contest, { public: true }), historyOf(contest, { public: true, steps: 4 }), total);
    // The projector shows no game's number.
    seen.push(rows.map(({ id, ...game }) => [game, game.hasReplay && opened(replayOfGame(contest, id, true))]));
  }
  const { submissions, replays, ...page } = takeHomeOf(contest, (await firstPulse(me)).team!.id);
  const games = submissions.flatMap(({ runs }) => runs.filter(({ id }) => id < 0));
  seen.push(
    page,
    submissions.map(({ points }) => points),
    games.map((game) => [game, replays[game.id]]),
  );
  return { seen, jury: renderResults(contest, 'json') };
}

test('two contests that differ only in the rivals’ frozen bots look the same to a team and on the projector', async () => {
  const telling: Story = {
    ...{ rule: 'points', players: 2, rested: false, own: '9' },
    open: [
      ['Me', '4'],
      ['Ann', '1'],
      ['Bob', '9'],
    ],
    frozen: [
      ['Ann', ['20', 'crash']],
      ['Cy', ['1', '20']],
    ],
  };
  await fc.assert(
    fc.asyncProperty(anyStory, async (story) => {
      const [one, other] = await Promise.all([fromOutside(story, 0), fromOutside(story, 1)]);
      expect(other.seen).toEqual(one.seen);
      if (story === telling) expect(other.jury).not.toEqual(one.jury);
    }),
    { seed: 7, numRuns: 6, examples: [[telling]] },
  );
});

test('a team sees its own games and its own standard error, and no one else’s, even afterwards', async () => {
  const { contest, database, address, at, signedIn } = await stage(withCycles());
  const referee = new ScriptedReferee();
  const [me, bob] = [await signedIn('Me'), await signedIn('Bob')];
  const [mine, theirs] = enter(contest, { Me: 'cornered mine', Bob: 'cornered theirs', Cy: '3 theirs' }, minute(1));
  const { id: trial } = await me.api.tryOut({
    ...upload('9', 'main.py', 'cycles'),
    test: { text: '2 2 2\n01\n..\n' },
    opponent: 'ref:simple',
  });
  await expect(
    bob.api.tryOut({ ...upload('9', 'main.py', 'cycles'), test: { text: '2 2 2\n01\n..\n' }, opponent: '/etc' }),
  ).rejects.toThrow('no such opponent');
  await judgeAll(contest, referee);
  changeClock(database, { action: 'thaw' }, true);
  changeSiteSettings(database, { replaysOpen: true });
  await at(minute(61));

  const { trials, team } = await firstPulse(me);
  expect(trials).toMatchObject([{ opponent: 'ref:simple', result: { message: 'It won against ref:simple.' } }]);
  expect(opened(await (await me.api.trialReplay({ id: trial })).bytes()).match(/secret \d/g)).toEqual(['secret 9']);
  const fromBase64 = (text: string) => opened(Buffer.from(text, 'base64'));
  const page = takeHomeOf(contest, team!.id);
  for (const seen of [
    await ownView(me, [mine]),
    [JSON.stringify(page), ...Object.values(page.replays).map(fromBase64)],
  ]) {
    expect(seen.filter((text) => text.includes('Bob') && text.includes('secret cornered mine')).length).toBeGreaterThan(
      1,
    );
    expect(seen.join()).not.toMatch(/theirs|Bob\.py/);
  }
  const others = (await bob.api.report({ id: theirs })).games!.find(({ players }) =>
    players.some(({ label }) => label === 'Cy'),
  )!;
  await expect(me.api.replay({ id: mine, position: others.id })).rejects.toThrow('no replay');

  const { api } = browserAt(address);
  const forAnyone = await ownView({ api: { report: api.openReport, replay: api.openReplay } } as Browser, [
    mine,
    theirs,
  ]);
  const folder = scratchFolder();
  await exportSite(contest, folder);
  const pieces = readdirSync(join(folder, 'replays')).map((name) => {
    const text = readFileSync(join(folder, 'replays', name), 'utf8');
    return name.includes('_') ? fromBase64(/"(.*)"/.exec(text)![1]) : text;
  });
  for (const seen of [forAnyone, pieces]) {
    expect(seen.filter((text) => text.includes('"program":"Bob"')).length).toBeGreaterThan(1);
    expect(seen.join()).not.toContain('secret');
  }
});

test('a team is told why its bot has no games, from nothing but what the public knows', async () => {
  const clock = { start, lengthMs: 3e11, freezeMs: 3e11 - 40 * 60_000, pauses: [], thawed: false };
  const { contest, at, signedIn } = await stage({ clock, ...withCycles() });
  const me = await signedIn('Me');
  const [earlier] = enter(contest, { Me: '4' }, minute(5));
  const [within] = enter(contest, { Me: '9', Bob: '5' }, minute(41));
  await judgeAll(contest, new ScriptedReferee());
  await at(minute(42));
  expect((await me.api.report({ id: earlier })).bot).toMatchObject({ games: 0, alone: true, freeze: 'earlier' });
  expect((await me.api.report({ id: within })).bot).toMatchObject({ games: 0, alone: true, freeze: 'within' });
});

test('a team gets no replay of a check in which the referee failed, since that holds the referee’s words', async () => {
  const { contest, signedIn } = await stage(withCycles());
  const me = await signedIn('Me');
  const [id] = enter(contest, { Me: 'spoils' }, minute(1));
  await judgeAll(contest, new ScriptedReferee());
  expect(submissionDetail(contest, id).tests[0].run).toMatchObject({ verdict: 'JE', hasReplay: true });
  await expect(me.api.replay({ id, position: 0 })).rejects.toThrow('no replay');
  expect(takeHomeOf(contest, (await firstPulse(me)).team!.id).replays).toEqual({});
});

test.each([
  ['a built-in game', { problem: 'cycles', players: 3 }, 3],
  ['a host’s own game', { problem: join(import.meta.dirname, '../../../templates/duel') }, 2],
])('in %s, a team tries its bot against a reference solver, each time on a new field', async (_, problem, seats) => {
  const { contest, database, signedIn } = await stage({ problems: [problem] });
  const referee = new ScriptedReferee();
  const scheduler = new Scheduler(contest, referee);
  onTestFinished(() => scheduler.stop());
  const me = await signedIn('Me');
  const { id } = (await firstPulse(me)).lobby.problems[0];
  const { opponents, kits } = await me.api.problem({ problem: id });
  expect(opponents).toContain('ref:baseline');
  expect(kits.map(({ file }) => file)).toEqual(expect.arrayContaining(['main.cpp', 'main.py']));
  for (const bot of ['9', '1']) {
    await me.api.tryOut({ ...upload(bot, 'main.py', id), test: { fresh: true }, opponent: 'ref:baseline' });
    await vi.waitUntil(() => waitingTrials(database).length === 0, { timeout: 60_000, interval: 10 });
  }
  const [first, second] = referee.matches;
  expect(first.players.map(({ name }) => name)).toEqual(['main.py', ...Array(seats - 1).fill('ref:baseline')]);
  expect(second.test.hash).not.toBe(first.test.hash);
});

test('a problem that is played alone has no new field to try', async () => {
  const { api } = await (await stage()).signedIn('Me');
  await expect(api.tryOut({ ...upload('9'), test: { fresh: true } })).rejects.toThrow('has no fields');
});
