import { createRouterClient } from '@orpc/server';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { ScriptedExecutor, threeTests } from '../contest/testing/contests.ts';
import { tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { router } from './router.ts';
import { closeContests } from './base.ts';

const api = createRouterClient(router, { context: { executor: new ScriptedExecutor() } });
afterEach(closeContests);

test("an open contest judges another process's submission, and tells its watchers", async () => {
  const folder = scratchFolder({ 'main.py': '4' });
  const problems = [{ problem: 'string', testPaths: threeTests() }];
  const { file } = await api.contest.create({ file: join(folder, 'c.tiltyard'), problems });
  const events = await api.contest.watch({ file });
  expect((await events.next()).value).toMatchObject({ changed: [], queue: { state: 'idle' } });

  expect((await tiltyard('contest', 'submit', file, 'Anna', 'string', join(folder, 'main.py'))).status).toBe(0);
  const topics = new Set<string>();
  while (!topics.has('runs') || (await api.contest.overview({ file })).queue.waiting > 0) {
    for (const topic of (await events.next()).value!.changed) topics.add(topic);
  }
  expect([...topics]).toEqual(expect.arrayContaining(['setup', 'submissions', 'queue', 'audit']));
  expect((await api.contest.standings({ file })).rows).toMatchObject([{ team: 'Anna', score: 100 }]);
  await expect(api.contest.standings({ file, group: 'x' })).rejects.toMatchObject({ code: 'BAD_REQUEST' });

  await api.contest.close({ file });
  expect((await events.next()).done).toBe(true);
  expect(readdirSync(folder)).toEqual(['c.tiltyard', 'main.py']);
});

test('the estimate grows with the tests and their limit', async () => {
  const estimate = await api.contestSetup.estimate({
    problem: 'string',
    testPaths: threeTests(),
    limits: { cpuMs: 2000 },
  });
  expect(estimate).toEqual({ tests: 3, typicalMs: expect.any(Number), slowestMs: 15_000 });
});
