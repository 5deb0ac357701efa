import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpackBundle } from '../platform/bundle.ts';
import { homeFolder } from '../platform/paths.ts';
import { startTiltyard, tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { RunHistory } from '../store/run-history.ts';
import { compareVersions, historyOf, noteVersion, removeVersions, saveSource } from './history.ts';

const doubler = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n;
  scanf("%d", &n);
  fprintf(stderr, "[DATA] size = %d\\n", n);
  printf("%d", getenv("SQUARE") ? n * n : 2 * n);
  for (int i = 0; i < 100000; i++) putchar(' ');
}`;
const folder = scratchFolder({
  'twice/in/1.txt': '2\n',
  'twice/out/1.txt': '4\n',
  'twice/in/2.txt': '3\n',
  'twice/out/2.txt': '6\n',
  'work/bot.c': doubler,
});
const at = (...parts: string[]) => join(folder, ...parts);
const git = (...args: string[]) =>
  execFileSync('git', ['-C', at('work'), ...args], { stdio: 'pipe' })
    .toString()
    .trim();
const json = async (...args: string[]) => JSON.parse((await tiltyard(...args, '--json')).stdout);

test('each run is kept with its note, commit and source, and any two compare', async () => {
  git('init');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.org', 'commit', '--allow-empty', '-m', 'start');
  const bot = at('work', 'bot.c');
  const { stdout } = await tiltyard(
    'judge',
    at('twice'),
    bot,
    '--note',
    'first',
    '--json-lines',
    '--outputs',
    at('outputs'),
  );
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.sort((a, b) => a.name - b.name)).toMatchObject([
    { name: '1', verdict: 'AC', data: { size: 2 } },
    { name: '2', verdict: 'AC', data: { size: 3 } },
  ]);
  expect(readFileSync(at('outputs', '2.txt'), 'utf8')).toBe('6'.padEnd(100_001));

  renameSync(at('twice'), at('work', 'twice'));
  const problem = at('work', 'twice');
  expect(await json('judge', problem, bot, '--env', 'SQUARE=1')).toMatchObject({ version: 2 });
  writeFileSync(bot, 'changed since');
  expect((await json('history', problem, '--by', 'size')).versions).toMatchObject([
    { id: 1, rank: 1, relative: 100, note: 'first', commit: git('rev-parse', 'HEAD'), bands: [100, 100] },
    { id: 2, rank: 2, relative: 50, env: { SQUARE: '1' }, bands: [100, 0] },
  ]);
  expect(await json('history', 'compare', '1', '2')).toMatchObject({ executed: 0, pairs: [{ ties: 1, bFailed: 1 }] });

  // A version plays with its own settings, and a comparison from the cache adds no row.
  for (let again = 0; again < 2; again++)
    expect((await json('compare', problem, 'version:1', 'version:2')).pairs[0].bFailed).toBe(1);
  const refused = await tiltyard('judge', problem, 'version:1', '--no-history', '--outputs', join(problem, 'in'));
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('not written over') });
  expect(readFileSync(join(problem, 'in', '1.txt'), 'utf8')).toBe('2\n');
  expect(historyOf(problem).versions).toHaveLength(4);

  expect(() => removeVersions([3, 99])).toThrow('no version "99"');
  expect(removeVersions(['#1', 3, 4])).toEqual([1, 3, 4]);
  noteVersion(2, ' squares ');
  expect(historyOf(problem).versions).toMatchObject([{ id: 2, note: 'squares' }]);
  expect(() => compareVersions(2, 2)).toThrow('needs two versions');
  expect(() => saveSource(2, at('work'))).toThrow('is not empty');
  saveSource(2, at('back'));
  expect(readFileSync(at('back', 'bot.c'), 'utf8')).toBe(doubler);
  expect(() => historyOf(at('nowhere'))).toThrow('There is no problem called');
});

test('a history that cannot be written is named, and the judging goes on', async () => {
  writeFileSync(join(homeFolder(), 'history.sqlite'), 'not a database, and not to be replaced by one');
  const tests = scratchFolder({ 'a.txt': 'ab' });
  const { status, stderr } = await tiltyard('judge', 'string', 'ref:simple', '--test', tests, '--outputs', at('said'));
  expect([status, stderr]).toEqual([0, expect.stringContaining('could not all be kept in the history')]);
  expect(readFileSync(at('said', 'a.txt'), 'utf8')).toMatch(/^\?[^]*! ab\n$/);
});

test('a history of format 1 opens', () => {
  const path = join(scratchFolder(), 'history.sqlite');
  copyFileSync(join(import.meta.dirname, '..', 'store', 'fixtures', 'history-v1.sqlite'), path);
  using history = new RunHistory(path);
  expect(history.versions('string')).toMatchObject([{ id: 1, note: 'the first', command: 'judge' }]);
  expect(history.scores('string')).toMatchObject([{ name: 'a', verdict: 'AC', figures: { n: 2, asked: 0 } }]);
  expect(unpackBundle(history.bundle(history.find(1).sourceHash))[0].path).toBe('bot.py');
});

test('a script that stops reading is not told that every test was won', async () => {
  const tests = scratchFolder({ '1.in': '2\n', '1.out': '5\n' });
  const statuses = [['--json-lines'], []].map(async (flags) => {
    const { child, done } = startTiltyard(['judge', tests, at('work', 'bot.c'), '--no-history', ...flags]);
    child.stdout.destroy();
    return (await done).status;
  });
  expect(await Promise.all(statuses)).toEqual([expect.toBeOneOf([141, 1]), 1]);
});
