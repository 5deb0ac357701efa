import { posix } from 'node:path';
import type { CollectedFolder, SkippedFile } from '../../../src-shared/contract/contest-teams.ts';
import type { Archive, ArchiveEntry } from '../../platform/index.ts';
import { nameKey } from '../../store/index.ts';
import type { Choices, FileChoice } from './choices.ts';
import { platformPrefix, problemGuesser, problemOf, stemOf, type TeamNames } from './names.ts';

/** A file or a folder that may be a program. */
export interface Candidate {
  path: string;
  entries: ArchiveEntry[];
  /** The team's folder that it is in. */
  folder: CollectedFolder | undefined;
  choice?: FileChoice;
}

/** What there is for one team and problem. */
export interface Place {
  team: string;
  problem: string;
  assigned: Candidate[];
  /** Named after the problem. */
  named: Candidate[];
  /** Single files of any other name, in a contest of one problem. */
  unnamed: Candidate[];
}

export interface Layout {
  folders: CollectedFolder[];
  places: Place[];
  skipped: SkippedFile[];
}

export interface Surroundings {
  teams: TeamNames;
  problems: readonly { id: string; title: string }[];
  choices: Choices;
  /** Whether a folder that matches no team makes one unasked. */
  newTeams: boolean;
}

/** How many folders wrap the teams' own, as one usually does in a zip: as many as put the most in place. */
function wrapperDepth(paths: string[][], { teams, problems, choices }: Surroundings): number {
  const ids = problems.map(({ id }) => id);
  const foldersAt = (depth: number): string[] => [
    ...new Set(paths.filter((parts) => parts.length > depth + 1).map((parts) => parts[depth])),
  ];
  const isTeams = (name: string): boolean =>
    Boolean(choices.folders.get(name) ?? platformPrefix(name)) || teams.fitting(name).length > 0;
  const placed = (depth: number): number => {
    const found = paths.filter((parts) => problemOf(parts.slice(depth + 1), ids));
    const programs = new Set(found.map((parts) => parts.slice(0, depth + 2).join('/')));
    const files = paths.filter((parts) => parts.length === depth + 1).map((parts) => stemOf(parts[depth]));
    return programs.size + [...foldersAt(depth), ...files].filter(isTeams).length;
  };
  const counts = [placed(0)];
  while (foldersAt(counts.length - 1).length === 1) counts.push(placed(counts.length));
  const [best, deepest] = [Math.max(...counts), counts.length - 1];
  // Where no name says anything, the teams' folders are the first that stand side by side.
  return best === 0 && foldersAt(deepest).length > 1 ? deepest : counts.indexOf(best);
}

function folderMatcher({
  teams,
  choices,
  newTeams,
}: Surroundings): (name: string, guessed: boolean) => CollectedFolder {
  return (name, guessed) => {
    const found = teams.match(name, guessed);
    const fitsOne = found.candidates.length === 1;
    const team = choices.folders.has(name) || fitsOne ? choices.folders.get(name) : choices.formerTeams.get(name);
    if (team === null) return { ...found, team, match: 'left out' };
    if (team !== undefined) return { ...found, team: teams.spelling(team) ?? team, match: 'chosen' };
    return found.match === 'new' && !newTeams ? { ...found, team: null, match: 'ambiguous' } : found;
  };
}

function whyNoTeam({ candidates, near }: CollectedFolder, guessed: boolean): string {
  if (guessed)
    return "Its folder's name may be misread, and fits no one team. Choose the team, or the encoding of the zip's names.";
  return `Choose its folder's team. It could be: ${[...candidates.slice(0, 10), ...near].join(', ') || 'any'}.`;
}

/** Sorts the files by their names and the host's choices alone. */
export function layOut(archive: Archive, around: Surroundings): Layout {
  const { teams, choices } = around;
  const problems = around.problems.map(({ id }) => id);
  const paths = archive.entries.map(({ path }) => path.split('/'));
  const depth = wrapperDepth(paths, around);
  choices.within((paths.find((parts) => parts.length > depth) ?? []).slice(0, depth).join('/'));
  const [matchFolder, guessProblem] = [folderMatcher(around), problemGuesser(around.problems)];
  const folders = new Map<string, CollectedFolder>();
  const places = new Map<string, Place>();
  const candidates = new Map<string, Candidate>();
  const skipped: SkippedFile[] = archive.refused.map((file) => ({ ...file, team: null, problem: null }));

  /** A file that stands alone counts as in a folder if a platform has put the pupil's name before it, or it bears it. */
  function split([first = '', ...inside]: string[]): [folder: string | undefined, inside: string[]] {
    if (inside.length > 0) return [first, inside];
    const prefix = platformPrefix(first);
    if (prefix) return [prefix, [first.slice(prefix.length + 1)]];
    const isOwn = problems.length === 1 && !problemOf([first], problems) && teams.fitting(stemOf(first)).length > 0;
    return isOwn ? [stemOf(first), [first]] : [undefined, []];
  }

  for (const [index, entry] of archive.entries.entries()) {
    const parts = paths[index].slice(depth);
    const [name, inside] = split(parts);
    const guessed = entry.guessed && /\P{ASCII}/u.test(name ?? '');
    const folder = name === undefined ? undefined : (folders.get(name) ?? matchFolder(name, guessed));
    if (folder) folders.set(folder.folder, folder);
    const item = paths[index].slice(0, depth + 2).join('/');
    const problem = problemOf(inside, problems);
    const choice = choices.about(entry.path);
    const guess = (): string | null =>
      choice?.problem ??
      problem ??
      guessProblem(folder ? inside : paths[index].slice(-1)) ??
      guessProblem(parts.slice(0, 1));
    const skip = (reason: string, more: Partial<SkippedFile> = {}): void => {
      const team = folder ? folder.team : null;
      skipped.push({ path: entry.path, reason, team, problem: guess(), folder: name, item, ...more });
    };
    const add = (kind: 'assigned' | 'named' | 'unnamed', path: string, team: string, problem: string): void => {
      const key = JSON.stringify([nameKey(team), problem]);
      const place = places.get(key) ?? { team, problem, assigned: [], named: [], unnamed: [] };
      const candidate = candidates.get(key + kind + path) ?? { path, entries: [], folder, choice };
      if (candidate.entries.push(entry) === 1) place[kind].push(candidate);
      places.set(key, place);
      candidates.set(key + kind + path, candidate);
    };
    // Whoever names the team after the folder means the folder's, whichever that turns out to be.
    const own = choice?.team && teams.spelling(choice.team);
    const meansFolder =
      choice?.team === undefined ||
      (!own && folder?.match === 'left out') ||
      [folder?.team, !own && folder?.team && name].some(
        (other) => other && nameKey(other) === nameKey(choice.team ?? ''),
      );
    const team = meansFolder ? folder?.team : (own ?? choice.team);
    if (choice) {
      choice.isUsed = true;
      choice.isInFolder = meansFolder && folder !== undefined;
    }

    if (choice?.problem === null) skip('You left it out.', { leftOut: true, item: choice.path });
    else if (folder?.match === 'left out') skip('Its folder is left out.', { leftOut: true });
    else if (entry.link) skip('It is a link, and links are never followed. Put a copy in its place.');
    else if (choice && team) add('assigned', choice.path, team, choice.problem);
    else if (!folder) skip("It is misplaced: it is not in a team's folder.");
    else if (!team) skip(whyNoTeam(folder, guessed));
    else if (
      inside.length === 1 &&
      (problem
        ? inside[0].slice(problem.length + 1).includes('.')
        : problems.length === 1 && /\.\w+\.txt$/i.test(inside[0]))
    )
      skip('It has two extensions, as when an editor adds .txt unseen. Rename it, or assign it by hand.');
    else if (problem) add('named', item, team, problem);
    else if (problems.length === 1) add('unnamed', entry.path, team, problems[0]);
    else {
      const near = guess();
      const advice = near
        ? `Is it meant for ${near}?`
        : `Name it, or its folder, after the problem: ${problems.join(', ')}.`;
      skip(`It is misplaced, or misnamed. ${advice}`, { problem: near });
    }
  }
  choices.check(archive.entries.map(({ path }) => path));
  for (const { assigned } of places.values()) {
    if (!assigned.some(({ choice }) => choice?.isNew)) continue;
    for (const { choice } of assigned) if (choice && !choice.isNew) choice.isReplaced = true;
  }
  return { folders: [...folders.values()], places: [...places.values()], skipped };
}

/** Several files as one program, under the folder that holds them all. */
export function joined(parts: readonly Candidate[]): Candidate {
  let path = posix.dirname(parts[0].path);
  while (path !== '.' && !parts.every((part) => part.path.startsWith(`${path}/`))) path = posix.dirname(path);
  return { ...parts[0], path: path === '.' ? '' : path, entries: parts.flatMap(({ entries }) => entries) };
}
