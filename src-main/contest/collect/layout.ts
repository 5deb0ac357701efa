import type { Collection, CollectionPreview } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { Team } from '../../../src-shared/standings/facts.ts';
import type { Archive, ArchiveEntry } from '../../platform/index.ts';
import { nameKey } from '../../store/index.ts';
import { checkedName, maxNameLength, oneLine } from '../setup/teams.ts';

/** A file or a folder that is in the right place for a program. */
export interface Candidate {
  path: string;
  team: string;
  problem: string;
  entries: ArchiveEntry[];
  byHand: boolean;
}

export interface Layout extends Pick<CollectionPreview, 'folders' | 'skipped'> {
  candidates: Candidate[];
}

/** The problem that a name in a team's folder stands for: `maze`, `Maze.cpp`, or even `maze.cpp.txt`. */
function problemOf(parts: readonly string[], problems: readonly string[]): string | undefined {
  const name = nameKey(parts[0] ?? '');
  const isFile = parts.length === 1;
  return problems
    .filter((id) => name === nameKey(id) || (isFile && name.startsWith(`${nameKey(id)}.`)))
    .sort((a, b) => b.length - a.length)[0];
}

/** How many folders wrap the teams' own, as one usually does in a zip: as many as put the most files in place. */
function wrapperDepth(paths: string[][], problems: readonly string[]): number {
  const placed = (depth: number): number => {
    const found = paths.filter((parts) => problemOf(parts.slice(depth + 1), problems));
    return new Set(found.map((parts) => parts.slice(0, depth + 2).join('/'))).size;
  };
  const hasOneFolder = (depth: number): boolean =>
    new Set(paths.filter((parts) => parts.length > depth + 1).map((parts) => parts[depth])).size === 1;
  const counts = [placed(0)];
  while (hasOneFolder(counts.length - 1)) counts.push(placed(counts.length));
  return counts.indexOf(Math.max(...counts));
}

function assignedByHand(archive: Archive, { files = [] }: Collection): Candidate[] {
  return files.map(({ path, team, problem }) => {
    const folder = `${path.replace(/\/$/, '')}/`;
    const entries = archive.entries.filter(
      (entry) => !entry.link && (entry.path === path || entry.path.startsWith(folder)),
    );
    if (entries.length === 0)
      throw new UserError(`There is no file ${path} to assign. Give its path as the preview does.`);
    return { path: path.replace(/\/$/, ''), team: checkedName(team), problem, entries, byHand: true };
  });
}

/** Sorts the files by their names alone. */
export function layOut(
  archive: Archive,
  collection: Collection,
  teams: readonly Team[],
  problems: readonly string[],
): Layout {
  const byHand = assignedByHand(archive, collection);
  const assigned = new Set(byHand.flatMap(({ entries }) => entries));
  const depth = wrapperDepth(
    archive.entries.map(({ path }) => path.split('/')),
    problems,
  );
  const matchFolder = folderMatcher(teams, collection.folders);
  const folders = new Map<string, Layout['folders'][number]>();
  const candidates = new Map<string, Candidate>();
  const skipped: Layout['skipped'] = archive.refused.map((file) => ({ ...file, team: null, problem: null }));
  const advice = `Name it, or its folder, after the problem: ${problems.join(', ')}.`;

  for (const entry of archive.entries.filter((other) => !assigned.has(other))) {
    const parts = entry.path.split('/');
    const [folder, ...inside] = parts.slice(depth);
    const guessed = entry.guessed && /\P{ASCII}/u.test(folder);
    const match = inside.length > 0 ? (folders.get(folder) ?? matchFolder(folder, guessed)) : undefined;
    if (match) folders.set(folder, match);
    const team = match?.team ?? null;
    const problem = problemOf(inside, problems);
    const skip = (reason: string): void => {
      const guess = problem ?? problems.find((id) => nameKey(parts.slice(depth).join('/')).includes(nameKey(id)));
      skipped.push({ path: entry.path, reason, team, problem: guess ?? null });
    };

    if (entry.link) skip('It is a link, and links are never followed. Put a copy in its place.');
    else if (!match) skip("It is misplaced: it is not in a team's folder.");
    else if (match.match === 'left out') skip('Its folder is left out.');
    else if (team === null && guessed)
      skip(
        "Its folder's name may be misread, and fits no one team. Choose the team, or the encoding of the zip's names.",
      );
    else if (team === null) skip(`Choose its folder's team. It could be: ${match.candidates.join(', ') || 'any'}.`);
    else if (!problem) skip(`It is misplaced, or misnamed. ${advice}`);
    else if (inside.length === 1 && inside[0].slice(problem.length + 1).includes('.')) {
      skip('It has two extensions, as when an editor adds .txt unseen. Rename it, or assign it by hand.');
    } else {
      const path = parts.slice(0, depth + 2).join('/');
      const candidate = candidates.get(path) ?? { path, team, problem, entries: [], byHand: false };
      candidate.entries.push(entry);
      candidates.set(path, candidate);
    }
  }
  return { folders: [...folders.values()], candidates: [...byHand, ...candidates.values()], skipped };
}

type FolderMatch = CollectionPreview['folders'][number];

/** A name as people put it in a folder's: without case, accents, separators, or what file systems forbid. */
function folderKey(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\s_.,'’\\/:*?"<>|-]/g, '');
}

/** Small numbers are the ids that teams get by default, which no pupil knows. */
const isGivenId = (id: string): boolean => !/^\d{1,4}$/.test(id);

/** Says for each folder's name which team it belongs to. A name whose letters are `guessed` never makes a new one. */
function folderMatcher(
  teams: readonly Team[],
  chosen: Collection['folders'] = [],
): (folder: string, guessed: boolean) => FolderMatch {
  const exact = new Map<string, Set<string>>();
  const similar = new Map<string, Set<string>>();
  const index = (map: typeof exact, key: string, name: string): unknown =>
    map.set(key, (map.get(key) ?? new Set()).add(name));
  for (const { id, name } of teams.filter((team) => !team.solver)) {
    index(exact, nameKey(name), name);
    for (const key of [folderKey(name), isGivenId(id) ? folderKey(id) : '']) if (key) index(similar, key, name);
  }

  return (folder, guessed) => {
    const choice = chosen.find((other) => other.folder === folder);
    const same = [...(exact.get(nameKey(folder)) ?? [])];
    const candidates = same.length > 0 ? same : [...(similar.get(folderKey(folder)) ?? [])];
    const as = (match: FolderMatch['match'], team: string | null): FolderMatch => ({ folder, team, match, candidates });
    if (choice) return choice.team === null ? as('left out', null) : as('chosen', checkedName(choice.team));
    if (candidates.length === 1) return as(same.length > 0 ? 'exact' : 'similar', candidates[0]);
    const name = oneLine(folder.normalize('NFC'));
    const unsure = guessed || candidates.length > 1 || name === '' || name.length > maxNameLength;
    return unsure ? as('ambiguous', null) : as('new', name);
  };
}
