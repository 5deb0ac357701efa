import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Collection, CollectionPreview, CollectionProgress } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { momentOf } from '../../../src-shared/standings/clock.ts';
import { type Archive, type ArchiveEntry, isLitter, openArchive, progressDuring } from '../../platform/index.ts';
import type { Batch, Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { ensureTeam } from '../setup/teams.ts';
import { addSubmission, fingerprintOf } from '../submissions/submit.ts';
import { Choices } from './choices.ts';
import { type Candidate, layOut, type Place } from './layout.ts';
import { TeamNames } from './names.ts';
import { type Loaded, programOf } from './programs.ts';
import { type Version, versionOf } from './versions.ts';

export const openCollection = ({ path, encoding }: Collection): Promise<Archive> =>
  openArchive(path, { ignore: isLitter, encoding });

/** The encoding that was chosen for this path before takes the place of a guess, if the names still fit it. */
async function openAsBefore(
  database: Database,
  collection: Collection,
): Promise<{ archive: Archive; keptEncoding?: string }> {
  const archive = await openCollection(collection);
  const encoding = archive.guessedEncoding && store.readEncodingChoice(database, resolve(collection.path));
  const again = encoding && (await openCollection({ ...collection, encoding }).catch(() => null));
  if (!again) return { archive };
  archive.close();
  return { archive: again, keptEncoding: encoding };
}

/** Now, or the contest's last moment if that is earlier: sticks are gathered after the bell. */
function usualTime(database: Database): number {
  const { clock } = store.readSettings(database);
  return Math.min(Date.now(), (clock && momentOf(clock, clock.lengthMs - 1)) ?? Infinity);
}

/** One reading of a folder or zip. */
interface Pass {
  source: string;
  at: number;
  batch: Batch;
}

function take(database: Database, place: Place, loaded: Loaded, { source, at, batch }: Pass): Version {
  return database.write(() => {
    // Asked again under the lock, as another process may be collecting the same folder.
    const version = versionOf(database, place, loaded, source, at);
    const [team, { problem }, { program, blobs }] = [ensureTeam(database, place.team).id, place, loaded];
    database.journal.join(batch);
    const submission =
      version.is === 'known' ? version.submission : addSubmission(database, { team, problem, program, blobs, at });
    const folder = loaded.folder?.team === place.team ? loaded.folder.folder : null;
    store.insertSighting(database, { submission, source, folder, team, problem });
    return version;
  });
}

const isForeign = (name: string): boolean => /\P{ASCII}/u.test(name);

/** The other team that got this very program from this folder, be it under a name that was read in another encoding. */
function formerOwner(
  database: Database,
  { team }: Place,
  { folder, files }: Loaded,
  source: string,
  present: ReadonlySet<string>,
): string | undefined {
  const isSame = (other: string): boolean =>
    other === folder?.folder || (!present.has(other) && isForeign(other) && isForeign(folder?.folder ?? ''));
  return store
    .foldersThatHeld(database, source, fingerprintOf(files))
    .find((held) => held.team !== team && isSame(held.folder))?.team;
}

interface CollectOptions {
  /** Only say what it would do. */
  preview?: boolean;
  /** A program with a file that is still being written is left for later. */
  isSettled?: (entry: ArchiveEntry) => boolean;
  /** Stops it between two programs. Those before stay, as one change. */
  signal?: AbortSignal;
  onProgress?: (progress: CollectionProgress) => void;
}

/** Takes in a folder or zip of programs, one at a time. */
export async function collect(
  database: Database,
  collection: Collection,
  { preview = false, isSettled = () => true, signal, onProgress }: CollectOptions = {},
): Promise<CollectionPreview> {
  const pass: Pass = { source: resolve(collection.path), at: collection.at ?? usualTime(database), batch: {} };
  const { source, at, batch } = pass;
  const problems = store.readProblems(database).filter(({ setup }) => setup !== null);
  if (problems.length === 0) throw new UserError('This contest was imported without tests, so nothing can be judged.');
  const { archive, keptEncoding } = await openAsBefore(database, collection);
  try {
    const [teams, choices] = [new TeamNames(store.readTeams(database)), new Choices(database, collection, source)];
    const { folders, places, skipped } = layOut(archive, {
      teams,
      problems,
      choices,
      newTeams: collection.newTeams ?? true,
    });
    const present = new Set(folders.map(({ folder }) => folder));
    const isAbsent = (name: string): boolean => !present.has(name.replace(/\/$/, ''));
    const absent = [
      ...(collection.folders ?? []).map(({ folder }) => folder),
      ...(collection.forget ?? []).filter((name) => !archive.entries.some(({ path }) => path.startsWith(name))),
    ].filter(isAbsent);
    const teamsUsed = new Set([...places, ...folders].flatMap(({ team }) => team ?? []));
    const newTeams = [...teamsUsed]
      .filter((name) => !teams.spelling(name))
      .map((name) => ({ name, near: teams.near(name) }));
    if (!preview) choices.keep(present, batch);

    const programs: CollectionPreview['programs'] = [];
    for (const [done, place] of places.entries()) {
      onProgress?.({ done, total: places.length });
      // Lets the progress out, and a stop in.
      await nextTurn();
      if (signal?.aborted) break;
      const { team, problem, assigned, named, unnamed } = place;
      if (![...assigned, ...named, ...unnamed].every(({ entries }) => entries.every(isSettled))) continue;
      const skip = ({ path: item, entries, folder }: Candidate, reason: string): void => {
        for (const { path } of entries) skipped.push({ path, reason, team, problem, folder: folder?.folder, item });
      };
      const loaded = await programOf(database, place, skip);
      if (!loaded) continue;
      let version = versionOf(database, place, loaded, source, at);
      const alsoWith = version.is === 'new' ? formerOwner(database, place, loaded, source, present) : undefined;
      if (alsoWith !== undefined && loaded.folder?.match === 'new' && !loaded.choice) {
        skip(loaded, `It was collected for "${alsoWith}", when its folder had another name. Choose the folder's team.`);
        continue;
      }
      if (!preview && !(version.is === 'known' && version.isNoted)) version = take(database, place, loaded, pass);
      programs.push({
        path: loaded.path,
        team,
        problem,
        known: version.is === 'known',
        back: version.is === 'back',
        byHand: loaded.choice !== undefined,
        files: loaded.entries.map(({ path }) => path),
        folder: loaded.folder?.folder,
        alsoWith,
      });
    }
    const added = preview ? 0 : programs.filter(({ known }) => !known).length;
    const summary = `Collected ${counted(added, 'program')} from ${collection.path}, and left ${counted(skipped.length, 'file')}.`;
    if (added > 0) {
      database.write(() => {
        database.journal.join(batch);
        store.audit(database, 'collect', summary);
      });
    }
    const { compare } = new Intl.Collator('en-US');
    skipped.sort((a, b) => compare(a.path, b.path));
    const { guessedEncoding } = archive;
    return { at, folders, programs, skipped, newTeams, absent, guessedEncoding, keptEncoding };
  } finally {
    archive.close();
  }
}

/** `collect` as long work. */
export async function* collecting(
  database: Database,
  collection: Collection,
  options: Omit<CollectOptions, 'onProgress'> = {},
): AsyncGenerator<CollectionProgress> {
  let progress: CollectionProgress = { done: 0, total: 0 };
  const work = collect(database, collection, { ...options, onProgress: (now) => (progress = now) });
  yield* progressDuring(work, () => progress);
  yield { done: progress.total, total: progress.total, collected: await work };
}
