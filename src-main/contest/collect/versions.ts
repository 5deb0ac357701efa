// Whether a program that was found has been handed in already.
import { posix } from 'node:path';
import { isOutOfTime } from '../../../src-shared/standings/clock.ts';
import { type BundleFile, decodeText, hashOf, unpackBundle } from '../../platform/index.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { teamNamed } from '../find.ts';
import { fingerprintOf } from '../submissions/submit.ts';
import type { Place } from './layout.ts';
import { stemOf } from './names.ts';
import type { Loaded } from './programs.ts';

/** Equal however a zip's names were decoded, unless the program itself uses such a name. */
function identityOf(files: readonly BundleFile[]): string {
  const isUsed = (path: string): boolean =>
    files.length > 1 &&
    files.some(({ data }) => decodeText(data.subarray(0, 10_000)).includes(stemOf(posix.basename(path))));
  const nameOf = (path: string): string => (/\P{ASCII}/u.test(path) && !isUsed(path) ? posix.extname(path) : path);
  return JSON.stringify(files.map(({ path, data }) => `${hashOf(data)} ${nameOf(path)}`).sort());
}

export type Version =
  /** `back` was handed in before, and its place has held another program since. */
  | { is: 'new' | 'back' }
  /** `isNoted` if it is also what this source held last time. */
  | { is: 'known'; submission: number; isNoted: boolean };

export function versionOf(database: Database, place: Place, loaded: Loaded, source: string, at: number): Version {
  const team = teamNamed(database, place.team)?.id;
  if (team === undefined) return { is: 'new' };
  const versions = store.versionsOf(database, team, place.problem);
  const [own, blobs] = [fingerprintOf(loaded.files), new store.StoredBlobs(database)];
  const copies = versions.filter(
    ({ hash, fingerprint }) =>
      hash === loaded.program.hash ||
      (hash !== null && fingerprint === own && identityOf(unpackBundle(blobs.get(hash))) === identityOf(loaded.files)),
  );
  // A copy from before the start does not count, so it does not stand in for one that would.
  const { clock } = store.readSettings(database);
  if (copies.length === 0 || (!isOutOfTime(clock, at) && copies[0].at < (clock?.start ?? 0))) return { is: 'new' };

  // An old stick that is read again has not gone back, nor has a folder whose team has since used the site.
  const sightings = store.readSightings(database, team, place.problem);
  const here = sightings.find((sighting) => sighting.source === source);
  const last = here ?? sightings.at(0);
  const isUnchanged = !last || copies.some(({ id }) => id === last.submission);
  if (!isUnchanged && copies[0] !== versions[0]) return { is: 'back' };
  return { is: 'known', submission: copies[0].id, isNoted: here !== undefined && isUnchanged };
}
