import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MemoryBlobs } from '../../platform/blobs.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { readPackage } from './index.ts';

test.skipIf(process.platform === 'win32')('a package that is refused names what could not be read', async () => {
  const folder = scratchFolder({ 'problem.yaml': 'name: Sum', 'data/notes.txt': '' });
  // Unlike a folder without rights, a pipe is unreadable to the superuser too.
  execFileSync('mkfifo', [join(folder, 'data', 'secret')]);
  await expect(readPackage(folder, new MemoryBlobs())).rejects.toThrow(/data\/secret is left out.*\nit has no tests/);
});
