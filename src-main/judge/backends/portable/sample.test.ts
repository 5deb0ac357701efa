import { spawn } from 'node:child_process';
import { expect, test } from 'vitest';
import { parsePs, psSampler } from './sample.ts';

test('ps is read as macOS and Linux print it', () => {
  const rows = parsePs('  412     1   412   9120   1:02.50 Ss\n 7 2 3 44 1-01:00:05 R+\n');
  expect(rows).toEqual([
    { pid: 412, parent: 1, group: 412, memoryKb: 9120, cpuMs: 62_500, running: false },
    { pid: 7, parent: 2, group: 3, memoryKb: 44, cpuMs: 90_005_000, running: true },
  ]);
});

test('ps finds a process with its child', async () => {
  const child = spawn('sh', ['-c', 'sleep 30 & wait'], { detached: true, stdio: 'ignore' });
  try {
    const count = async () => (await psSampler.sample([child.pid!], true)).pids.length;
    await expect.poll(count, { timeout: 20_000 }).toBe(2);
  } finally {
    process.kill(-child.pid!, 'SIGKILL');
  }
});
