import type { Group, Team } from '../../src-shared/standings/facts.ts';
import type { Database } from './database.ts';

type TeamRow = Omit<Team, 'groups' | 'solver'> & { groups: string; solver: number };

const selectTeams = 'SELECT id, name, organisation, groups, status, solver FROM teams';
const toTeam = (row: TeamRow): Team => ({ ...row, groups: JSON.parse(row.groups) as string[], solver: !!row.solver });

/** Two names are the same if they differ only in letter case, spacing, or how an accent is encoded. */
export function nameKey(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

export function readTeams(database: Database): Team[] {
  return database.all<TeamRow>(`${selectTeams} ORDER BY rowid`).map(toTeam);
}

export function teamById(database: Database, id: string): Team | undefined {
  return database.all<TeamRow>(`${selectTeams} WHERE id = ?`, id).map(toTeam)[0];
}

/** More than one only in an imported contest. */
export function teamsByName(database: Database, name: string): Team[] {
  return database.all<TeamRow>(`${selectTeams} WHERE name_key = ? ORDER BY rowid`, nameKey(name)).map(toTeam);
}

/** The keys of the names that several teams have. */
export function sharedTeamNames(database: Database): string[] {
  const sql = 'SELECT name_key AS name FROM teams GROUP BY name_key HAVING count(*) > 1';
  return database.all<{ name: string }>(sql).map(({ name }) => name);
}

/** The prefix and the next number that make no id yet, nor one that an undo could bring back. */
export function freeId(database: Database, table: 'teams' | 'groups', prefix = ''): string {
  let number = database.count(`SELECT max(rowid) FROM ${table}`) + 1;
  const sql = `SELECT EXISTS (SELECT 1 FROM ${table} WHERE id = ?)
    OR EXISTS (SELECT 1 FROM edits WHERE "table" = '${table}' AND key = json_array(?))`;
  // Growing steps leave a long run of given ids behind at once.
  for (let tries = 0; database.count(sql, prefix + number, prefix + number) > 0; tries++)
    number += tries < 8 ? 1 : 2 ** (tries - 7);
  return prefix + number;
}

/** Adds it, or changes the one with its id. */
export function writeTeam(database: Database, team: Team): void {
  const sql = `INSERT INTO teams VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
       name = excluded.name, name_key = excluded.name_key, organisation = excluded.organisation,
       groups = excluded.groups, status = excluded.status`;
  const { id, name, organisation, groups, status, solver } = team;
  database.run(sql, id, name, nameKey(name), organisation, JSON.stringify(groups), status, solver);
  database.touch('setup');
}

/** With its submissions. */
export function deleteTeam(database: Database, id: string): void {
  database.run('DELETE FROM teams WHERE id = ?', id);
  database.touch('setup', 'submissions', 'runs', 'queue');
}

export function readGroups(database: Database): Group[] {
  return database.all<Group>('SELECT id, name FROM groups ORDER BY rowid').map((group) => ({ ...group }));
}

export function writeGroup(database: Database, { id, name }: Group): void {
  database.run('INSERT INTO groups VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name', id, name);
  database.touch('setup');
}
