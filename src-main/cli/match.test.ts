import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startTiltyard, tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';

test('a new duel verifies, and its solvers meet in the seats given', async () => {
  const [game, replays] = ['four', 'replays'].map((name) => join(scratchFolder({}), name));
  expect((await tiltyard('problem', 'new', game, '--kind', 'duel')).status).toBe(0);
  const verified = await tiltyard('verify', game);
  expect(verified).toMatchObject({ status: 0, stdout: expect.stringContaining('4 of 4') });
  // A share of the limit that a game starts with would mislead.
  expect(verified.stdout).not.toContain('%');

  const args = ['ref:simple', 'ref:baseline', '--seed', '2', '--replays', replays, '--json'];
  const { status, stdout } = await tiltyard('match', game, ...args);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).matches).toMatchObject([
    {
      test: 'seed-2',
      players: [
        { program: 'ref:simple', rank: 2, verdict: 'AC', message: '' },
        { program: 'ref:baseline', rank: 1, verdict: 'AC', message: '' },
      ],
    },
  ]);
  expect(readdirSync(replays)).toEqual(['seed-2.replay']);
  const kits = ['main.cpp', 'main.py'].map((name) => join(game, 'kits', name));
  const started = JSON.parse((await tiltyard('match', game, ...kits, '--seed', '2', '--json')).stdout);
  expect(started.matches[0].players).toMatchObject([{ verdict: 'AC' }, { verdict: 'AC' }]);
  // The referee's notes are no seat's.
  expect((await tiltyard('replay', 'text', join(replays, 'seed-2.replay'))).stdout).toMatch(/^note +\| /m);
});

test('a referee’s fault has no ranks, and is the judge’s', async () => {
  const game = scratchFolder({
    'tiltyard.yaml': 'referee: rules.py',
    'rules.py': 'raise KeyError("slip")',
    'bot.py': '',
  });
  const { status, stdout } = await tiltyard('match', game, join(game, 'bot.py'), join(game, 'bot.py'), '--seed', '1');
  expect(status).toBe(3);
  expect(stdout).toMatch(/slip[^]*1 without a result/);
});

test('three riders meet on as many fields as two, and namesakes are told apart', async () => {
  const rider = join(
    scratchFolder({ 'up.py': 'import sys\nprint("U\\n" * 30 if len(sys.argv) < 2 else sys.argv[1])' }),
    'up.py',
  );
  const { stdout } = await tiltyard('match', 'cycles', rider, rider, rider);
  expect(new Set(stdout.match(/^field-\w+/gm)).size).toBe(12);
  expect(stdout).toMatch(/12 games: .*up\.py \(0\) won \d+, .*up\.py \(1\) won/);
  const more = ['--seed', 'a', '--seed', 'b', '--args', '2=sideways', '--redis', 'none'];
  expect((await tiltyard('match', 'cycles', rider, rider, ...more)).stdout).toMatch(/seat 1, .*sideways[^]*2 games:/);
});

test('Ctrl-C reports the games that have ended', async () => {
  const [rider, replays] = [join(scratchFolder({ 'up.py': 'print("U\\n" * 30)' }), 'up.py'), scratchFolder()];
  const args = ['--seeds', '1..9000', '--replays', replays, '--json'];
  const { child, done } = startTiltyard(['match', 'cycles', rider, rider, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitUntil(() => readdirSync(replays).length > 1, { timeout: 60_000 });
  child.kill('SIGINT');
  const { status, stdout } = await done;
  const { matches, unfinished } = JSON.parse(stdout);
  expect([status, matches.length + unfinished]).toEqual([130, 9000]);
  expect(matches[0].players).toMatchObject([{ verdict: 'AC' }, { verdict: 'AC' }]);
});

test.each([
  [['cycles', 'ref:simple'], 'for 2 to 4 players'],
  [['string', 'ref:simple', 'ref:best'], 'each program plays alone'],
  [['cycles', 'ref:simple', 'ref:simple', '--seed', '1', '--seeds', '1..2'], 'only one of these'],
])('match %j is refused', async (args, words) => {
  expect(await tiltyard('match', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
