import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';

const folder = scratchFolder({ 'rider.c': readFileSync(join(import.meta.dirname, 'testing', 'rider.c')) });
const rider = join(folder, 'rider.c');

async function json(...args: string[]) {
  const { status, stdout, stderr } = await tiltyard(...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('head to head, a crash loses its game, the comparison stops early, and a repeat plays nothing', async () => {
  const args = ['compare', 'cycles', rider, rider, '--env', '1=CRASH=1'];
  const report = await json(...args);
  expect(report).toMatchObject({
    stopped: 'clear',
    executed: 40,
    pairs: [{ winner: 'b', wins: 20, lead: { mean: 1 } }],
  });
  const { stdout } = await tiltyard(...args);
  expect(stdout).toMatch(
    /CRASH=1 broke a rule or a limit in 40 of 40 games[^]*scores 100% \(\d+% to 100%\)[^]*0 new games/,
  );
  expect((await tiltyard(...args, '--csv')).stdout).toMatch(
    /,game,seat,program,.*\r?\n.*,1,0,.*\r?\n.*,1,1,.*\r?\n.*,2,0,/,
  );
});

test('against opponents, both get the same fields and seats', async () => {
  const args = ['cycles', rider, rider, '--env', '2=CARE=0', '--against', rider, '--players', '3', '--runs', '4'];
  const { tests, pairs } = await json('compare', ...args);
  // So few tests prove nothing, whatever they show.
  expect(pairs).toMatchObject([{ winner: null, runs: 4 }]);
  expect(pairs[0].lead.mean).toBeLessThan(0);
  const seated = (game: { players: { bot: number }[] }) => game.players.map(({ bot }) => bot).join('');
  expect(tests[0].games.map(seated)).toEqual(['022', '220', '202', '122', '221', '212']);
});

test.each([
  ['does not compile', 'int main( {'],
  ['always crashes', 'int main() { return 3; }'],
])('wins over an opponent that %s are called forfeits, and the comparison still ends well', async (_, source) => {
  const broken = join(scratchFolder({ 'broken.c': source }), 'broken.c');
  const compare = (...more: string[]) => tiltyard('compare', 'cycles', rider, ...more, '--runs', '1', '--json');
  const { status, stdout, stderr } = await compare(rider, '--env', '2=CARE=0', '--against', rider, '--against', broken);
  const warning = 'The opponent broken.c failed in every game, so these figures count wins by forfeit';
  expect([status, JSON.parse(stdout).pairs[0].sentence, stderr]).toEqual([
    0,
    expect.stringContaining(warning),
    expect.stringContaining(warning),
  ]);
  // That one of those compared is broken is a fair finding.
  expect(await compare(broken, '--against', rider)).toMatchObject({ status: 0, stderr: '' });
});

test('in Markdown, a compiler’s message keeps its lines', async () => {
  const broken = join(scratchFolder({ 'broken.c': 'int main( {' }), 'broken.c');
  const { stdout } = await tiltyard('compare', 'cycles', rider, broken, '--runs', '1', '--markdown');
  expect(stdout).toMatch(/It does not compile\.\n\n {4}broken\.c:1:\d+: error/);
});

test('a tuning plays fixed opponents', async () => {
  const knob = ['--knob', 'CARE=0,999', '--default', 'CARE=0', '--budget', '50'];
  expect(await json('tune', 'cycles', rider, ...knob, '--against', rider)).toMatchObject({
    measure: 'share of wins',
    gain: true,
    confirmation: { lead: { mean: expect.closeTo(0.5, 1) } },
    tuned: { env: { CARE: '999' } },
  });
});

test.each([
  ['judge cycles ref:simple', '"compare cycles OLD NEW"'],
  ['tune cycles ref:simple --knob A=1..9', '--against ref:best'],
  ['compare cycles ref:simple ref:baseline ref:best', 'league'],
  ['compare cycles ref:simple ref:best --metric cpu', 'wins more'],
  ['compare string ref:simple ref:best --against ref:best', 'plays alone'],
])('%s is refused', async (command, words) => {
  expect(await tiltyard(...command.split(' '))).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
