import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { matchRun } from '../../src-renderer/viewers/testing/runs.ts';
import { cyclesGame } from '../../src-shared/games/cycles/index.ts';
import { mazeGame } from '../../src-shared/games/maze/index.ts';
import { stringGame } from '../../src-shared/games/string/index.ts';
import { sitDown } from '../../src-shared/games/testing/play.ts';
import { Entry } from '../../src-shared/replay/replay.ts';
import { packReplay } from '../platform/replay-file.ts';
import { tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';

const table = sitDown(mazeGame, mazeGame.parseTest(['3 2 256', '...', '##.', '...']));
table.say('> 1  spaced ');
table.recorder.addText(Entry.stderr, 1, 'one\n\x1b]0;two\x07\n');
table.say('?  1 2\r');
table.say(Uint8Array.of(27, 91, 50, 74, 255));
const replay = table.replay();
replay.header.program = '</title><script>alert(1)</script>';
replay.header.test.name = 'test-3';
const packed = packReplay(replay);
const other = sitDown(stringGame, { secret: 'a' }).replay();
other.header.test.name = 'short';
const folder = scratchFolder({
  'run.replay': packed,
  'match.replay': packReplay(matchRun(cyclesGame, cyclesGame.sampleTests()[0].test, ['!', 'U'])),
  'open.replay': packReplay({
    ...replay,
    header: { ...replay.header, result: { ...replay.header.result, isolated: false } },
  }),
  'cut.replay': packed.subarray(0, -5),
  'other.replay': packReplay(other),
});
const at = (name: string) => join(folder, name);

test('text prints every line once and as sent, with control characters escaped', async () => {
  const { status, stdout, stderr } = await tiltyard('replay', 'text', at('run.replay'));
  expect(status).toBe(0);
  expect(stdout.split('\n')).toEqual([
    'judge    0 | 3 2 0 256',
    'judge    1 | 3 2 1 256',
    'program  0 | > 1  spaced ',
    'judge    0 | OK',
    'stderr   1 | one',
    'stderr   1 | \\x1b]0;two\\x07',
    'program  1 | ?  1 2\\r',
    'judge    1 | 1',
    'program  0 | \\x1b[2J\\xff',
    '',
  ]);
  expect(stderr).toContain('on maze, test-3: WA. Agent 0 in round 2');
  expect(stderr).not.toContain('\x1b');
});

test('text says so if the run was not isolated', async () => {
  const said = async (name: string) =>
    (await tiltyard('replay', 'text', at(name))).stderr.includes('without isolation');
  expect([await said('open.replay'), await said('run.replay')]).toEqual([true, false]);
});

test('text calls a test a test, unless its name does', async () => {
  expect((await tiltyard('replay', 'text', at('other.replay'))).stderr).toContain('on string, test short:');
});

test('html writes a page that holds the replay, and keeps its names as text', async () => {
  expect((await tiltyard('replay', 'html', at('run.replay'), at('run.html'))).status).toBe(0);
  const page = readFileSync(at('run.html'), 'utf8');
  expect(page).toContain(Buffer.from(packed).toString('base64'));
  expect(page).toMatch(/default-src 'none'; script-src 'sha256-/);
  expect(page).not.toContain('<script>alert');
});

test.each([
  [['text', at('cut.replay')], 'is cut off'],
  [['text', at('missing.replay')], 'no such file'],
  [['html', at('cut.replay'), at('out.html')], 'is cut off'],
  [['html', at('run.replay'), at('other.replay')], 'in place of a replay'],
  [['html', at('run.replay'), at('out.html'), '--beside', at('other.replay')], 'different tests'],
])('a call that cannot work says why, and writes nothing: %#', async (args, cause) => {
  expect(await tiltyard('replay', ...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(existsSync(at('out.html'))).toBe(false);
});

test('text tells how a match came out for each player', async () => {
  expect((await tiltyard('replay', 'text', at('match.replay'))).stderr).toContain(
    'a vs b on cycles, test\nseat 0, a: lost, RTE. The program gave no move in round 1.\nseat 1, b: won, AC\n',
  );
});
