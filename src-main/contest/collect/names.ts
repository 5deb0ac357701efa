// Which team a folder's name stands for, and which problem a file's.
import { distance } from 'fastest-levenshtein';
import type { CollectedFolder } from '../../../src-shared/contract/contest-teams.ts';
import type { Team } from '../../../src-shared/standings/facts.ts';
import { nameKey } from '../../store/index.ts';
import { maxNameLength, oneLine } from '../setup/teams.ts';

/** A name's words as people put them in a file's: without case, accents, or what file systems forbid. */
const wordsOf = (name: string): string[] =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '')
    .split(/[\s_.,\\/:*?"<>|-]+/)
    .filter(Boolean);

const looseKey = (name: string): string => wordsOf(name).join('');
const unorderedKey = (name: string): string => wordsOf(name).sort().join(' ');

/** Those that a slip of the hand, or a few more letters, make of a key. The nearest is first. */
function nearMisses(key: string, others: readonly { key: string; name: string }[]): string[] {
  const gapTo = (other: string): number => {
    const [short, long] = key.length < other.length ? [key, other] : [other, key];
    const slips = long.length < 3 ? 0 : long.length < 6 ? 1 : 2;
    const gap = long.length - short.length <= slips ? distance(short, long) : Infinity;
    const isShuffled = gap === 2 && [...short].sort().join() === [...long].sort().join();
    if (gap <= slips || isShuffled) return gap;
    return short.length >= 3 && long.includes(short) ? 3 : Infinity;
  };
  const near = others.map(({ key: other, name }) => ({ name, gap: gapTo(other) })).filter(({ gap }) => gap < Infinity);
  return [...new Set(near.sort((a, b) => a.gap - b.gap).map(({ name }) => name))];
}

/** The problem that a name in a team's folder stands for: `maze`, `Maze.cpp`, or even `maze.cpp.txt`. */
export function problemOf(parts: readonly string[], problems: readonly string[]): string | undefined {
  const name = nameKey(parts[0] ?? '');
  const isFile = parts.length === 1;
  return problems
    .filter((id) => name === nameKey(id) || (isFile && name.startsWith(`${nameKey(id)}.`)))
    .sort((a, b) => b.length - a.length)[0];
}

export const stemOf = (name: string): string => name.replace(/(\.[\w+]{1,5}){1,2}$/, '');

/** Says which problem a path may be meant for, by its id or title. Only ever a suggestion. */
export function problemGuesser(problems: readonly { id: string; title: string }[]): (parts: string[]) => string | null {
  const keys = problems.flatMap(({ id, title }) => [id, title].map((name) => ({ key: looseKey(name), name: id })));
  const guess = (part: string): string | undefined => nearMisses(looseKey(stemOf(part)), keys)[0];
  return (parts) => (problems.length === 1 ? problems[0].id : (parts.map(guess).findLast(Boolean) ?? null));
}

/** Moodle's `Anna Klein_4711_assignsubmission_file`, which is a folder's name or the start of a file's. */
const platformName = /^(.{1,300}?)_\d+_assignsubmission_[a-z]+(?:_|$)/;

export const platformPrefix = (name: string): string | undefined => platformName.exec(name)?.[0].replace(/_$/, '');

/** Small numbers are the ids that teams get by default, which no pupil knows. */
const isGivenId = (id: string): boolean => !/^\d{1,4}$/.test(id);

/** Looking for near misses compares with every team, so it stops after this many comparisons. */
const mostComparisons = 1_000_000;

export class TeamNames {
  private readonly indexes = [nameKey, looseKey, unorderedKey].map((keyOf) => ({
    keyOf,
    names: new Map<string, Set<string>>(),
  }));
  private readonly keys: { key: string; name: string }[] = [];
  private comparisons = 0;

  constructor(teams: readonly Team[]) {
    for (const { id, name } of teams.filter((team) => !team.solver)) {
      for (const { keyOf, names } of this.indexes) {
        for (const key of [keyOf(name), keyOf === looseKey && isGivenId(id) ? keyOf(id) : ''])
          if (key) names.set(key, (names.get(key) ?? new Set()).add(name));
      }
      this.keys.push({ key: looseKey(name), name });
    }
  }

  /** As the contest spells it, if it has that team. */
  spelling(name: string): string | undefined {
    const same = this.indexes[0].names.get(nameKey(name));
    return same && (same.size === 1 ? [...same][0] : name);
  }

  /** The teams that a folder's name fits. */
  fitting(folder: string): string[] {
    for (const name of [folder, platformName.exec(folder)?.[1] ?? []].flat()) {
      const found = this.indexes.map(({ keyOf, names }) => names.get(keyOf(name))).find(Boolean);
      if (found) return [...found];
    }
    return [];
  }

  near(name: string): string[] {
    if ((this.comparisons += this.keys.length) > mostComparisons) return [];
    return nearMisses(looseKey(name), this.keys).slice(0, 3);
  }

  /** By its name alone. One whose letters are `guessed` never makes a new team. */
  match(folder: string, guessed: boolean): CollectedFolder {
    const candidates = this.fitting(folder);
    const name = oneLine((platformName.exec(folder)?.[1] ?? folder).normalize('NFC'));
    const base = { folder, candidates, near: [], newName: null };
    if (candidates.length > 1) return { ...base, team: null, match: 'ambiguous' };
    if (candidates.length === 1)
      return { ...base, team: candidates[0], match: this.spelling(folder) ? 'exact' : 'similar' };
    const newName = guessed || name === '' || name.length > maxNameLength ? null : name;
    return { ...base, near: this.near(name), newName, team: newName, match: newName ? 'new' : 'ambiguous' };
  }
}
