import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpackBundle } from '../platform/bundle.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { BuildHistory, keptBuilds } from './build-history.ts';

function fixtureCopy() {
  const path = join(scratchFolder(), 'builds.sqlite');
  copyFileSync(join(import.meta.dirname, 'fixtures', 'builds-v1.sqlite'), path);
  return path;
}

test('old builds go, unless they are pinned or named', () => {
  using history = new BuildHistory();
  const record = (version: number) => history.record('game', '/bot', Uint8Array.of(version));
  [1, 2, 3].forEach(record);
  const again = record(3);
  expect([again, history.before(again)]).toMatchObject([{ id: 3 }, { id: 2 }]);
  history.change('1', { pinned: true });
  history.change('2', { name: 'keeper' });
  expect(() => history.change('3', { name: 'keeper' })).toThrow('Build 2 is called "keeper" already');
  expect(() => history.change('3', { name: '12' })).toThrow('cannot be a number');

  for (let version = 4; version < 4 + keptBuilds; version++) record(version);
  expect(
    history
      .list()
      .slice(-3)
      .map(({ id }) => id),
  ).toEqual([4, 2, 1]);
});

test('a history of format 1 opens', () => {
  using history = new BuildHistory(fixtureCopy());
  const build = history.find('first');
  expect(build).toMatchObject({ id: 1, problem: 'string', pinned: true });
  expect(unpackBundle(history.bundle(build))[0].path).toBe('bot.py');
});

test('one from a newer version is refused, and left as it is', () => {
  const path = fixtureCopy();
  const newer = readFileSync(path).fill(2, 63, 64);
  writeFileSync(path, newer);
  expect(() => new BuildHistory(path)).toThrow('from a newer Tiltyard');
  expect(readFileSync(path).equals(newer)).toBe(true);
});
