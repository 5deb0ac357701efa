import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { holdFile, isHeld } from './descriptors.ts';

/** "Tilt", in the file's header: what tells a contest from any other SQLite file. */
export const applicationId = 0x54696c74;

/** What SQLite adds to a file's name for those that it keeps beside it. */
export const sideSuffixes = ['-wal', '-shm', '-journal'];

export function isContestHeader(header: Buffer): boolean {
  const isSqlite = header.length >= 100 && header.toString('latin1', 0, 16) === 'SQLite format 3\0';
  return isSqlite && header.readUInt32BE(68) === applicationId;
}

/** By its content, whatever its name. One that cannot be read is judged by its name. */
function isContest(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  try {
    using file = holdFile(path);
    return isContestHeader(file.read(0, 100));
  } catch {
    return /\.tiltyard$/i.test(path);
  }
}

/** The one gate before any file is written over. */
export function expectNoContest(path: string): void {
  const suffix = sideSuffixes.find((each) => path.toLowerCase().endsWith(each));
  const owner = [path, ...(suffix ? [path.slice(0, -suffix.length)] : [])].find(isContest);
  if (owner === undefined) return;
  const what =
    owner === path ? `is ${isHeld(path) ? 'the contest itself' : 'a contest'}` : `belongs to the contest ${owner}`;
  throw new UserError(`${path} ${what}, and was left as it is. Choose another name.`);
}

/** The same before a file or a whole folder is replaced. */
export function expectNoContestWithin(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return expectNoContest(path);
  for (const name of readdirSync(path, { recursive: true, encoding: 'utf8' })) expectNoContest(join(path, name));
}
