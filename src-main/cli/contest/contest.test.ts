// Needs Linux: its tools are shell scripts.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringProgram } from '../../contest/testing/programs.ts';
import { builtPath, nodeCommand } from '../../platform/paths.ts';
import { startTiltyard, tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { duration, moment } from './options.ts';

function desk(files: Record<string, string | Uint8Array>) {
  const cwd = scratchFolder(files);
  const run = (command: string, ...args: string[]) =>
    startTiltyard(['contest', command, 'c.tiltyard', ...args], { cwd }).done;
  const ok = async (command: string, ...args: string[]) => {
    const { status, stdout, stderr } = await run(command, ...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return {
    cwd,
    run,
    ok,
    json: async (command: string, ...args: string[]) => JSON.parse(await ok(command, ...args, '--json')),
  };
}

test("a host's day", async () => {
  const { cwd, run, ok, json } = desk({
    'teams.csv': 'Name;Class\nAnna K;9a\nBen;9b\n',
    'stick/anna_k/String.c': stringProgram({ thrifty: true }),
    'stick/ben/string.c': stringProgram({ upTo: 3 }),
    'stick/ben/notes.txt': 'hello',
    'late.c': stringProgram(),
    'own/one.txt': 'abc',
  });
  await ok(
    'create',
    '--problem',
    'string',
    '--rule',
    'icpc',
    '--start',
    '2020-01-01T09:00Z',
    '--length',
    '1h',
    '--freeze',
    '10',
  );
  await ok('roster', 'teams.csv');
  expect((await run('collect', 'stick', '--at', '2020-01-01T09:30Z')).stderr).toContain('Not taken: ben/notes.txt');
  await ok('submit', 'ben', 'string', 'late.c', '--at', '2020-01-01T09:55Z');
  for (const name of ['stick', 'late.c']) rmSync(join(cwd, name), { recursive: true });
  expect(await json('judge')).toEqual({ judged: 3, judgeErrors: 0 });
  expect(await json('standings')).toMatchObject({
    rule: 'icpc',
    rows: [
      { rank: 1, id: '1', team: 'Anna K', score: 1, penalty: 30 },
      { rank: 2, team: 'Ben', score: 1, penalty: 75, problems: { string: { attempts: 2 } } },
    ],
  });
  expect(await ok('standings', '--public', '--group', '9b', '--csv')).toContain('\n1,2,Ben,0,0,1,,,9b,ranked\n');
  expect(await ok('source', '3', '--diff')).toMatch(/^-.*n > 3 .*\n\+.*n > 1000 /m);

  await ok('problem', 'set', 'string', '--test', 'own');
  expect(await ok('rejudge', '--stale')).toMatch(/2 +Ben +string +WA 0 +AC 100/);
  await ok('rejudges', 'apply', '1');
  await ok('override', '1', 'WA', '--reason', 'Copied');
  expect(await ok('standings')).toMatch(/1 +Ben +1 +30 .*\n +2 +Anna K +0/);
  await ok('submission', '2', '--replays', 'replays');
  expect(readdirSync(join(cwd, 'replays'))).toEqual(['one.replay']);
  expect(await ok('audit')).toContain('Reason: Copied');
  expect(readdirSync(cwd).filter((name) => name.startsWith('c.'))).toEqual(['c.tiltyard']);
});

test('fewer games or a rejudge after the final move the standings, and the host is told', async () => {
  const { run, ok } = desk({ 'lost.sh': '#!/bin/sh\nwhile read -r _; do echo U; done' });
  await ok('create', '--problem', 'cycles', '--games', '4', '--seed', 'a');
  await ok('submit', 'Ann', 'cycles', 'ref:simple');
  await ok('submit', 'Bob', 'cycles', 'lost.sh');
  expect((await run('take-home', 'early')).stderr).toContain('these ranks are provisional');
  await ok('judge');
  expect((await run('take-home', 'pages')).stderr).toBe('');
  expect((await run('problem', 'set', 'cycles', '--games', '4')).stderr).toBe('');
  expect((await run('problem', 'set', 'cycles', '--games', '2')).stderr).toMatch(
    /standings change.*\nAnn: rank 1.* → /,
  );
  await ok('rejudge', '--submission', '2');
  expect((await run('rejudges', 'apply', '1')).stderr).toContain('have yet to play their games again');
});

test('several processes submit to and judge one file at once, and nothing is judged twice', async () => {
  const { run, ok, json } = desk({ 'a.c': stringProgram() });
  await ok('create', '--problem', 'string');
  await Promise.all([...'aabb'].map((team) => ok('submit', team, 'string', 'a.c')));
  await Promise.all([ok('judge', '--jobs', '1'), ok('judge', '--jobs', '1')]);
  expect((await json('standings')).rows).toMatchObject([
    { score: 100, problems: { string: { attempts: 2 } } },
    { score: 100 },
  ]);
  const { tests, judgements } = await json('submission', '4');
  expect(judgements).toHaveLength(1);
  // Runs are numbered as they are recorded.
  expect(Math.max(...tests.map((each: any) => each.run.id))).toBeLessThanOrEqual(4 * tests.length);
  expect(await run('submit', 'a', 'maze', 'a.c')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('no problem "maze"'),
  });
});

test('a file that cannot grow gives one message, and stays whole', async () => {
  const { cwd, ok, json } = desk({ 'big.py': randomBytes(1_000_000).toString('hex') });
  await ok('create', '--problem', 'string');
  const { argv, env } = nodeCommand();
  const command = [...argv, builtPath('main', 'cli.js'), 'contest', 'submit', 'c.tiltyard', 'a', 'string', 'big.py'];
  const limited = spawnSync('sh', ['-c', 'ulimit -f 1000; exec "$@"', 'sh', ...command], {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect(limited).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^tiltyard: .*nothing was changed.*full.*\n$/),
  });
  expect((await json('standings')).rows).toEqual([]);
});

test('the demo ranks the bundled solvers, and every one of them is accepted', async () => {
  const { status, stdout } = await tiltyard('demo', '--json');
  const { rows } = JSON.parse(stdout);
  expect([status, rows.at(-1).team, rows[0].rank]).toEqual([0, 'ref:simple', 1]);
  expect(
    rows.flatMap((row: any) => Object.values(row.problems)).filter((cell: any) => cell.submission && !cell.solved),
  ).toEqual([]);
});

test('durations and times are read as people type them, or refused', () => {
  expect(['90', '90m', '1h30m', '1h30', '1:30', '1:30:00', '5400s'].map(duration)).toEqual(Array(7).fill(5_400_000));
  expect(moment('2031-04-05 9:30+02:00')).toBe(Date.UTC(2031, 3, 5, 7, 30));
  expect(new Date(moment('14:30')).getHours()).toBe(14);
  for (const text of ['', '1.5', 'soon', '-5']) expect(() => duration(text)).toThrow('Give');
  for (const text of ['01/02/2031', '2031-02-30T09:00', '25:00']) expect(() => moment(text)).toThrow('Give');
});

test('mistakes are mended, and the mending undone, without a prompt', async () => {
  const { run, ok, json } = desk({ 'a.c': stringProgram() });
  await ok('create', '--problem', 'string', '--start', '2020-01-01T09:00Z', '--length', '1h', '--freeze', '10');
  await ok('submit', 'Ann', 'string', 'a.c', '--at', '2020-01-01T08:00Z');
  await ok('submit', 'Anne', 'string', 'a.c', '--at', '2020-01-01T09:55Z');
  await ok('override', '1', 'AC', '--points', '40', '--reason', 'By hand');
  expect((await run('standings')).stderr).toContain('1 submission from before the start');
  expect(await ok('admit', '--preview')).toContain('Ann: rank 1, 0 points → rank 1, 40 points');
  await ok('admit');
  const refusal = await run('move', '2', '--at', '2020-01-01T09:05Z');
  expect([refusal.status, refusal.stderr]).toEqual([2, expect.stringContaining('--force')]);
  expect(await ok('merge', 'Ann', 'Anne')).toContain('Merged "Ann", with 1 submission, into "Anne".');
  await ok('undo', '--last', '2');
  const { changes } = await json('undo', '--list');
  expect(changes.map(({ undone }) => undone)).toEqual([false, false, false, true, true]);
  expect((await json('redo', String(changes[3].id))).ranks[0]).toMatchObject({ teamName: 'Ann', after: { score: 40 } });
});

test('counting a late submission keeps the reason', async () => {
  const { ok, json } = desk({ 'a.c': stringProgram() });
  await ok('create', '--problem', 'string', '--start', '2020-01-01T09:00Z', '--length', '1h');
  await ok('submit', 'Ann', 'string', 'a.c');
  expect(await json('override', '1', 'count', '--reason', 'Power cut')).toMatchObject({ counts: true });
  expect(await ok('audit')).toContain('Reason: Power cut');
});
