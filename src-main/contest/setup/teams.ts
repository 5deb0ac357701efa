import type { TeamChange } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatNumber } from '../../../src-shared/format.ts';
import type { Team } from '../../../src-shared/standings/facts.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { findTeam, teamNamed } from '../find.ts';

export const maxNameLength = 200;
const maxGroups = 20_000;

/** Any text is a name, on one line and without space around it. */
export function oneLine(text: string): string {
  return text
    .split(/[\0\r\n]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

export function checkedName(text: string, of = 'team'): string {
  const name = oneLine(text);
  if (name === '') throw new UserError(`A ${of} needs a name.`);
  if ([...name].length <= maxNameLength) return name;
  throw new UserError(`A ${of}'s name has at most ${maxNameLength} characters. Shorten "${name.slice(0, 30)}…".`);
}

/** Gives the ids of groups by their names, making each that is new. It serves one write, however many teams that has. */
export function groupMaker(database: Database): (names: readonly string[]) => string[] {
  const groups = store.readGroups(database);
  const ids = new Set(groups.map(({ id }) => id));
  const byName = new Map(groups.toReversed().map(({ id, name }) => [store.nameKey(name), id]));
  const idOf = (name: string): string => {
    const known = ids.has(name) ? name : byName.get(store.nameKey(name));
    if (known !== undefined) return known;
    if (ids.size >= maxGroups) throw new UserError(`A contest has at most ${formatNumber(maxGroups)} groups.`);
    // Its name is its id where that is fit for one, so `--group 7` never means anything but the group called 7.
    const id = /^\w[\w-]{0,35}$/.test(name) ? name : store.freeId(database, 'groups', 'group-');
    store.writeGroup(database, { id, name });
    ids.add(id);
    byName.set(store.nameKey(name), id);
    return id;
  };
  return (names) => [...new Set(names.map((text) => idOf(checkedName(text, 'group'))))];
}

export const blankTeam = (id: string): Team => ({
  id,
  name: '',
  organisation: '',
  groups: [],
  status: 'ranked',
  solver: false,
});

export function changedTeam(
  database: Database,
  team: Team,
  change: TeamChange,
  groupIds?: ReturnType<typeof groupMaker>,
): Team {
  const name = checkedName(change.name ?? team.name);
  if (store.nameKey(name) !== store.nameKey(team.name) && store.teamsByName(database, name).length > 0) {
    throw new UserError(`There is a team called "${name}" already. Choose another name.`);
  }
  return {
    ...team,
    name,
    organisation: oneLine(change.organisation ?? team.organisation),
    groups: change.groups ? (groupIds ?? groupMaker(database))(change.groups) : team.groups,
    status: change.status ?? team.status,
  };
}

export function addTeam(
  database: Database,
  change: TeamChange,
  given: Partial<Pick<Team, 'id' | 'solver'>> = {},
): Team {
  return database.write(() => {
    const { id = store.freeId(database, 'teams'), solver = false } = given;
    const team = changedTeam(database, { ...blankTeam(id), solver }, change);
    if (store.teamById(database, id)) throw new UserError(`There is a team with the id ${id} already.`);
    store.writeTeam(database, team);
    store.audit(database, 'team', `Added the team "${team.name}".`);
    return team;
  });
}

export function ensureTeam(database: Database, name: string): Team {
  return teamNamed(database, checkedName(name)) ?? addTeam(database, { name });
}

export function updateTeam(database: Database, id: string, change: TeamChange): Team {
  return database.write(() => {
    const before = findTeam(database, id);
    const team = changedTeam(database, before, change);
    const changes = (['name', 'organisation', 'groups', 'status'] as const)
      .filter((key) => String(team[key]) !== String(before[key]))
      .map((key) => `${key} to "${String(team[key])}"`);
    if (changes.length === 0) return team;
    store.writeTeam(database, team);
    const reason = change.reason ? ` Reason: ${change.reason}` : '';
    store.audit(database, 'team', `Changed the team "${before.name}": ${changes.join(', ')}.${reason}`);
    return team;
  });
}

export function removeTeam(database: Database, id: string): void {
  database.write(() => {
    const team = findTeam(database, id);
    const submissions = team.solver ? 0 : store.countSubmissions(database, { team: id });
    if (submissions > 0) {
      throw new UserError(
        `"${team.name}" has ${counted(submissions, 'submission')}. Hide or disqualify it instead, or merge it into another.`,
      );
    }
    store.deleteTeam(database, id);
    store.audit(database, 'team', `Removed the team "${team.name}".`);
  });
}
