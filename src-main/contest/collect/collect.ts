import { posix } from 'node:path';
import type { Collection, CollectionPreview } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatBytes } from '../../../src-shared/format.ts';
import { isOutOfTime, momentOf } from '../../../src-shared/standings/clock.ts';
import { describeProgram, maxProgramBytes, programFromFiles, type ProgramRef } from '../../judge/index.ts';
import type { Archive, ArchiveEntry, BundleFile } from '../../platform/index.ts';
import * as platform from '../../platform/index.ts';
import {
  audit,
  type Batch,
  type Database,
  hasProgram,
  nameKey,
  readProblems,
  readSettings,
  readTeams,
} from '../../store/index.ts';
import { findProblem, teamNamed } from '../find.ts';
import { ensureTeam } from '../setup/teams.ts';
import { addSubmission, languageRefusal } from '../submissions/submit.ts';
import { type Candidate, layOut } from './layout.ts';

interface Loaded extends Candidate {
  program: ProgramRef;
  blobs: platform.MemoryBlobs;
}

export const openCollection = ({ path, encoding }: Collection): Promise<Archive> =>
  platform.openArchive(path, { ignore: platform.isLitter, encoding });

/** Now, or the contest's last moment if that is earlier: sticks are gathered after the bell. */
function usualTime(database: Database): number {
  const { clock } = readSettings(database);
  return Math.min(Date.now(), (clock && momentOf(clock, clock.lengthMs - 1)) ?? Infinity);
}

/** Sources are compiled together, so two with a `main` are two programs. */
function rivalMains(files: readonly BundleFile[]): string[] {
  const sources = files.filter(({ path }) => /\.(c|cc|cpp|cxx)$/i.test(path));
  const mains = sources.filter(({ data }) => /^(int|signed|int32_t)\s+main\s*\(/m.test(platform.decodeText(data)));
  return mains.length > 1 ? mains.map(({ path }) => path) : [];
}

/** Throws a UserError with the reason if it cannot be taken. The host's own choice is taken even if it is no program. */
async function load(database: Database, candidate: Candidate): Promise<Loaded> {
  const { path, entries, byHand } = candidate;
  if (entries.reduce((sum, { size }) => sum + size, 0) > maxProgramBytes) {
    throw new UserError(`It is too large: a program has at most ${formatBytes(maxProgramBytes)}.`);
  }
  const files: BundleFile[] = [];
  for (const entry of entries) {
    files.push({ path: entry.path.slice(path.length + 1) || posix.basename(path), data: await entry.read() });
  }
  const blobs = new platform.MemoryBlobs();
  const program = programFromFiles(posix.basename(files.length === 1 ? files[0].path : path), files, blobs);
  const { language, fault } = describeProgram(platform.unpackBundle(blobs.get(program.hash)));
  const refusal = languageRefusal(database, language);
  if (refusal) throw new UserError(refusal);
  if (!byHand) {
    if (fault) throw new UserError(fault);
    const rivals = rivalMains(files);
    if (rivals.length > 0) throw new UserError(twoCandidates(rivals));
  }
  return { ...candidate, program, blobs };
}

const twoCandidates = (paths: string[]): string =>
  `There are ${paths.length === 2 ? 'two' : paths.length} candidates: ${paths.join(', ')}. Assign one by hand.`;

/** The one program among what a team has for a problem, if there is just one. `skip` hears of all else. */
async function choose(
  database: Database,
  rivals: Candidate[],
  skip: (candidate: Candidate, reason: string) => void,
): Promise<Loaded | undefined> {
  const byHand = rivals.findLast((candidate) => candidate.byHand);
  const usable: Candidate[] = [];
  let loaded: Loaded | undefined;
  for (const candidate of rivals) {
    try {
      if (byHand && candidate !== byHand) throw new UserError(`${byHand.path} was assigned in its place.`);
      loaded = await load(database, candidate);
      usable.push(candidate);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skip(candidate, error.message);
    }
  }
  if (usable.length < 2) return loaded;
  for (const candidate of usable) skip(candidate, twoCandidates(usable.map(({ path }) => path)));
  return undefined;
}

/** A copy from before the start does not count, so it does not stand in for one that would. */
function isKnown(database: Database, { team, problem, program }: Loaded, at: number): boolean {
  const { clock } = readSettings(database);
  const since = isOutOfTime(clock, at) ? 0 : (clock?.start ?? 0);
  const id = teamNamed(database, team)?.id;
  return id !== undefined && hasProgram(database, id, problem, program.hash, since);
}

/** Returns whether the team had handed it in before. */
function take(database: Database, loaded: Loaded, at: number, batch: Batch): boolean {
  const add = (): boolean => {
    // Asked again under the lock, as another process may be collecting the same folder.
    if (isKnown(database, loaded, at)) return true;
    const { problem, program, blobs } = loaded;
    database.journal.join(batch);
    addSubmission(database, { team: ensureTeam(database, loaded.team).id, problem, program, blobs, at });
    return false;
  };
  return isKnown(database, loaded, at) || database.write(add);
}

interface CollectOptions {
  /** Only say what it would do. */
  preview?: boolean;
  /** A program with a file that is still being written is left for later. */
  isSettled?: (entry: ArchiveEntry) => boolean;
}

/** Takes in a folder or zip of programs, one at a time. */
export async function collect(
  database: Database,
  collection: Collection,
  { preview = false, isSettled = () => true }: CollectOptions = {},
): Promise<CollectionPreview> {
  const at = collection.at ?? usualTime(database);
  const files = collection.files?.map((file) => ({ ...file, problem: findProblem(database, file.problem).id }));
  const problems = readProblems(database).flatMap(({ id, setup }) => (setup === null ? [] : id));
  if (problems.length === 0) throw new UserError('This contest was imported without tests, so nothing can be judged.');
  const archive = await openCollection(collection);
  try {
    const { folders, candidates, skipped } = layOut(archive, { ...collection, files }, readTeams(database), problems);
    const skip = ({ entries, team, problem }: Candidate, reason: string): void => {
      for (const { path } of entries) skipped.push({ path, reason, team, problem });
    };
    const places = new Map<string, Candidate[]>();
    for (const candidate of candidates) {
      const place = JSON.stringify([nameKey(candidate.team), candidate.problem]);
      places.set(place, [...(places.get(place) ?? []), candidate]);
    }
    const batch: Batch = {};
    const programs: CollectionPreview['programs'] = [];
    for (const rivals of places.values()) {
      if (!rivals.every(({ entries }) => entries.every(isSettled))) continue;
      const loaded = await choose(database, rivals, skip);
      if (!loaded) continue;
      const known = preview ? isKnown(database, loaded, at) : take(database, loaded, at, batch);
      programs.push({ path: loaded.path, team: loaded.team, problem: loaded.problem, known });
    }
    const added = preview ? 0 : programs.filter(({ known }) => !known).length;
    const summary = `Collected ${counted(added, 'program')} from ${collection.path}, and left ${counted(skipped.length, 'file')}.`;
    if (added > 0) {
      database.write(() => {
        database.journal.join(batch);
        audit(database, 'collect', summary);
      });
    }
    skipped.sort((a, b) => a.path.localeCompare(b.path, 'en-US'));
    return { at, folders, programs, skipped, guessedEncoding: archive.guessedEncoding };
  } finally {
    archive.close();
  }
}
