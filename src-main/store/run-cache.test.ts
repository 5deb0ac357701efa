import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { unplayed } from '../../src-shared/run.ts';
import { homeFolder } from '../platform/paths.ts';
import { RunCache } from './run-cache.ts';

const result = unplayed('CE', 'any result will do', true);
const path = () => join(homeFolder('cache'), 'runs-1.sqlite');

test('a damaged cache is begun afresh', () => {
  writeFileSync(path(), 'not a database'.repeat(100));
  using cache = new RunCache(1e6);
  cache.put('key', result, Uint8Array.of(1, 2));
  expect([cache.get('key'), cache.replay('key'), cache.get('other')]).toEqual([result, Uint8Array.of(1, 2), null]);
});

test('past its limit, the cache drops what was used longest ago, and its file stays small', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  {
    using cache = new RunCache(1e6);
    for (let run = 0; run < 100; run++) {
      vi.advanceTimersByTime(1000);
      cache.put(`run ${run}`, result, new Uint8Array(100_000));
      cache.get('run 0');
      expect(cache.usage().bytes).toBeLessThanOrEqual(1e6);
    }
    expect(['run 0', 'run 1', 'run 99'].map((key) => cache.replay(key) !== null)).toEqual([true, false, true]);
  }
  expect(statSync(path()).size).toBeLessThan(1.1e6);
});
