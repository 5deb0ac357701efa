/*
 * Processes share a contest through the files beside it, which go by its name. Two that have one file under two names,
 * or two files under one name, would damage it. So each leaves a mark, and waits until the others agree with it.
 */
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { fileId, hashOf, homeFolder, isRunning } from '../platform/index.ts';

/** The same for every path by which SQLite would come to the same log. */
function nameOf(path: string): string {
  const name = process.platform === 'linux' ? basename(path) : basename(path).toLowerCase();
  return hashOf(`${fileId(dirname(path))} ${name}`).slice(0, 16);
}

function holders(): { pid: number; file: string; name: string }[] {
  try {
    const folder = homeFolder('open');
    const bootedAt = Date.now() - uptime() * 1000;
    return readdirSync(folder).flatMap((mark) => {
      const [pid, file, name] = mark.split('_');
      const madeAt = statSync(join(folder, mark), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (madeAt > bootedAt && Number(pid) > 0 && isRunning(Number(pid))) return { pid: Number(pid), file, name };
      rmSync(join(folder, mark), { force: true });
      return [];
    });
  } catch {
    // A contest can be used without a per-user folder, since each holder also watches the file for itself.
    return [];
  }
}

/** Returns whether others have this file open. Those who have to let go do so as soon as they look at it again. */
export function awaitAgreement(path: string, id: string, patienceMs: number): boolean {
  const wanted = nameOf(path);
  for (const deadline = Date.now() + patienceMs; ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)) {
    const all = holders();
    const other = all.find(({ file, name }) => (file === id) !== (name === wanted));
    if (!other) return all.some(({ file }) => file === id);
    if (Date.now() < deadline) continue;
    const how = other.file === id ? 'has it open under another name' : 'still has an earlier file of this name open';
    const message = `The contest ${path} cannot be used yet: process ${other.pid} ${how}. Close it there, and try again.`;
    throw new UserError(message, { cause: other });
  }
}

/** Returns the mark, to be removed on closing. */
export function markHeld(path: string, id: string): string | undefined {
  try {
    const mark = join(homeFolder('open'), [process.pid, id, nameOf(path), randomUUID().slice(0, 8)].join('_'));
    writeFileSync(mark, '');
    return mark;
  } catch {
    return undefined;
  }
}
