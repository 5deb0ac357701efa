import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, homeFolder, writableHomeFolder, writeWhole } from '../../platform/index.ts';

/**
 * A contest's programs run by themselves only if it was made at this path by this user, or the user has said so.
 * The mark is kept outside the file, since a stranger's file could claim anything.
 */
function markOf(path: string, contestId: string, folder = homeFolder): string {
  return join(folder('trusted'), hashOf(JSON.stringify([path, contestId])));
}

export function isTrusted(path: string, contestId: string): boolean {
  return existsSync(markOf(path, contestId));
}

export function trust(path: string, contestId: string): void {
  if (!isTrusted(path, contestId)) writeWhole(markOf(path, contestId, writableHomeFolder), '');
}

/** For a file that was seen to move, and so is known to be the same. */
export function carryTrust(from: string, to: string, contestId: string): void {
  try {
    if (isTrusted(from, contestId)) trust(to, contestId);
  } catch {
    // Then the host is asked again.
  }
}
