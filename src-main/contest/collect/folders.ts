import type { Collection, CollectionPreview } from '../../../src-shared/contract/contest-teams.ts';
import type { Team } from '../../../src-shared/standings/facts.ts';
import { nameKey } from '../../store/index.ts';
import { checkedName, maxNameLength, oneLine } from '../setup/teams.ts';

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
export function folderMatcher(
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
