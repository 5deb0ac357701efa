// Needs Linux: its tools are shell scripts.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startTiltyard, tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { heated, scoredTools } from '../../problems/testing/tools.ts';
import { Tunings } from '../../store/tunings.ts';
import { keptTunings } from './tune.ts';

const guesser = readFileSync(join(import.meta.dirname, '..', 'testing', 'guesser.c'), 'utf8');
const folder = scratchFolder({
  ...heated,
  'macro.c': `#if THRIFTY == 2\n#error no such mode\n#endif\n${guesser}`,
  'tests/1.txt': 'abc',
  'tests/2.txt': 'abc',
});
const at = (name: string) => join(folder, name);
const tools = scratchFolder(scoredTools);
const command = (program: string, ...args: string[]) => [
  'tune',
  program === 'a.c' ? tools : 'string',
  at(program),
  '--json',
  ...args,
];
const small = ['--param', 'n=5..30'];

async function tune(program: string, ...args: string[]) {
  const { stdout, stderr, status } = await tiltyard(...command(program, ...args));
  expect(status, stderr).toBe(0);
  return { stderr, ...JSON.parse(stdout) };
}

test('it confirms the best setting, and after a kill goes on to the same result', async () => {
  const args = ['--knob', 'HEAT=1..30', '--knob', 'COLD=1..9', '--budget', '80'];
  const killed = startTiltyard(command('a.c', ...args));
  const sofar = () => keptTunings().find(({ request }) => request.budget === 80)?.runs ?? 0;
  await vi.waitUntil(() => sofar() >= 10, { timeout: 60_000, interval: 5 });
  killed.child.kill('SIGKILL');
  await killed.done;
  const kept = sofar();

  const resumed = await tune('a.c', ...args);
  expect(resumed).toMatchObject({ resumed: kept, gain: true, objective: 'max', stage: 'done' });
  expect(Math.abs(resumed.best.HEAT - 7)).toBeLessThanOrEqual(1);
  expect(resumed.low).toBeGreaterThan(1.5);
  expect(resumed.runs).toBeLessThanOrEqual(80);
  expect(resumed.stderr).toContain('Nothing seems to read COLD');
  expect(await tune('a.c', ...args, '--fresh')).toEqual({ ...resumed, resumed: 0 });
});

test('flags are filled in, and a candidate that does not compile is reported', async () => {
  const report = await tune(
    'macro.c',
    '--knob',
    'THRIFTY=0..2',
    '--flags',
    '-DTHRIFTY={THRIFTY}',
    '--budget',
    '50',
    ...small,
  );
  expect(report).toMatchObject({
    best: { THRIFTY: 1 },
    gain: true,
    objective: 'min',
    tuned: { flags: ['-DTHRIFTY=1'] },
    untuned: { flags: [] },
  });
  expect(report.stderr).toMatch(/THRIFTY=2 on test-\d+, CE: [^]*no such mode/);
});

test('one test confirms nothing, and a macro is not set by the environment', async () => {
  const report = await tune('macro.c', '--knob', 'THRIFTY=0,1', '--test', at('tests'), '--budget', '20');
  expect(report).toMatchObject({ ratio: null, low: null, gain: false, heldBack: 0, runs: 2 });
  expect(report.stderr).toContain('There is only 1 test');
  expect(report.stderr).toContain('add the flag -DTHRIFTY={THRIFTY}');
});

test.each([
  [['--args', '{HAET}'], '{HAET} is not a knob'],
  [['--args', '"give up"', '--budget', '10'], 'No candidate got a score'],
])('%j is an error that says why', async (args, message) => {
  const { status, stderr, stdout } = await tiltyard(...command('macro.c', '--knob', 'HEAT=1..30', ...small, ...args));
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});

test('a file of the first format opens whole', () => {
  copyFileSync(join(import.meta.dirname, '..', '..', 'store', 'fixtures', 'tunings-v1.sqlite'), at('old.sqlite'));
  using store = new Tunings(at('old.sqlite'));
  const [{ key, request, ...rest }] = store.list();
  expect([request, rest]).toMatchObject([
    { knobs: ['HEAT=1..30'], budget: 600 },
    { runs: 2, finished: false },
  ]);
  expect([...store.begin(key, request).values()].map(({ outcome }) => outcome)).toEqual([21, 'failed']);
  expect(store.slots(key, 8)).toBe(2);
  store.rename(key, 'of any version');
  expect(store.begin('of any version', request).size).toBe(2);
});

test('knobs may stand before the problem, and a program in its place is pointed out', async () => {
  const knobs = ['--budget', '40', '--knob', 'HEAT=1..30', 'COLD=1..2'];
  const { stdout } = await tiltyard('tune', '--json', ...knobs, tools, at('a.c'));
  expect(Object.keys(JSON.parse(stdout).best)).toEqual(['HEAT', 'COLD']);
  expect((await tiltyard('tune', ...knobs, at('a.c'), tools)).stderr).toContain('name the problem first');
});
