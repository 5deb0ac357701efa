import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lastChanges, reverseChanges } from '../contest/changes/undo.ts';
import { collect } from '../contest/collect/collect.ts';
import { newContest, ScriptedExecutor } from '../contest/testing/contests.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { HostedContest } from './hosted-contest.ts';

test('a watch takes nothing once its collection is undone, also after a restart, until the host starts it anew', async () => {
  const { database, file } = await newContest();
  const path = scratchFolder({ 'Ann/string.py': '1', 'Bob/string.py': '2' });
  let hosted = new HostedContest(file, new ScriptedExecutor());
  onTestFinished(() => hosted.close());
  const reaches = (state: object) => vi.waitFor(() => expect(hosted.folder).toMatchObject(state), { timeout: 60_000 });
  await collect(database, { path, files: [{ path: 'Bob/string.py', team: null }] });
  await hosted.watch({ path });
  reverseChanges(database, 'undo', lastChanges(database, 1));
  writeFileSync(join(path, 'Ann/string.py'), '11');
  await reaches({ isHeld: true });

  await hosted.close();
  hosted = new HostedContest(file, new ScriptedExecutor());
  hosted.resumeWatch();
  await reaches({ isHeld: true });
  expect(hosted.overview().submissions).toBe(0);
  await hosted.watch({ path });
  await reaches({ added: 2, error: null });
});
