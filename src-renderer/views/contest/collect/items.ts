import type {
  CollectedProgram,
  CollectionPreview,
  SkippedFile,
} from '../../../../src-shared/contract/contest-teams.ts';

/** A file, or a folder of them, that the host can place as one program. */
export interface Item extends Pick<SkippedFile, 'path' | 'team' | 'problem' | 'folder' | 'leftOut'> {
  files: string[];
  reason?: string;
  byHand?: boolean;
  /** It cannot be read, so it cannot be placed. */
  isRefused?: boolean;
}

/** The files that are not taken, but for those whose whole folder waits for a team or is left out. */
export function unplacedItems({ folders, skipped }: CollectionPreview): Item[] {
  const teamless = new Set<string | undefined>(folders.filter(({ team }) => team === null).map(({ folder }) => folder));
  const own = skipped.filter(({ folder }) => !teamless.has(folder));
  return [...Map.groupBy(own, ({ item, path }) => item ?? path)].map(([path, files]) => ({
    ...files[0],
    // A suggestion for a whole folder must fit all that is in it.
    problem: files.every(({ problem }) => problem === files[0].problem) ? files[0].problem : null,
    path: files.length === 1 && !files[0].leftOut ? files[0].path : path,
    files: files.map((file) => file.path),
    isRefused: files[0].item === undefined,
  }));
}

/** Without the folders down to its team's. */
export function shortPath({ path, folder }: Item | CollectedProgram): string {
  const parts = path.split('/');
  return parts.slice(folder === undefined ? -1 : parts.indexOf(folder) + 1).join('/') || `${folder}/`;
}
