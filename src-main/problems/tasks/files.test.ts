import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { newWorkFolder, sweepWorkFolders } from './files.ts';

test('a folder goes soon after its process, so that a script’s thousands of commands do not pile them up', () => {
  const own = newWorkFolder();
  const gone = spawnSync(process.execPath, ['--version']).pid;
  const [old, recent] = ['old', 'recent'].map((name) => join(dirname(own), `run-${gone}-${name}`));
  for (const folder of [old, recent]) mkdirSync(folder);
  const earlier = new Date(Date.now() - 10 * 60_000);
  for (const folder of [own, old]) utimesSync(folder, earlier, earlier);
  sweepWorkFolders(dirname(own));
  expect(readdirSync(dirname(own)).sort()).toEqual([own, recent].map((path) => basename(path)).sort());
});
