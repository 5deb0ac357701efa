import { type Command, Option } from 'commander';
import type { RosterPreview, TeamChange } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { teamStatuses } from '../../../src-shared/standings/facts.ts';
import {
  addSolver,
  addTeam,
  findTeamByNameOrId,
  importRoster,
  previewRoster,
  removeTeam,
  updateTeam,
  withContest,
} from '../../contest/index.ts';
import { repeated, jsonOption } from '../options.ts';
import { formatTable, report, warn } from '../output.ts';
import { actionArgument, onContest } from './options.ts';

interface RosterFlags {
  preview?: boolean;
  column?: string;
  encoding?: string;
  json?: boolean;
}

function rosterText({ rows }: RosterPreview, preview: boolean): string {
  const count = (action: string): number => rows.filter((row) => row.action === action).length;
  const summary = `${counted(count('new'), 'team')}; ${count('known')} known already, ${count('skipped')} skipped.`;
  if (!preview) return `Added ${summary}`;
  const cells = rows.map((row) => [row.action, row.name, row.id ?? '', row.organisation, row.groups.join(', ')]);
  return `${formatTable(['', 'team', 'id', 'organisation', 'groups'], cells)}\nWould add ${summary}`;
}

export function rosterCommand(contest: Command): void {
  onContest(contest, 'roster', 'add teams from a table that has a column "name" or "team"')
    .argument('<table>', 'a CSV, TSV or xlsx file')
    .option('--preview', 'show what would be added, and change nothing')
    .option('--column <title>', 'the column that holds the names')
    .option('--encoding <name>', "a text file's encoding, such as windows-1250 (default: found from the file)")
    .option(...jsonOption)
    .action(async (file: string, path: string, { preview = false, column, encoding, json }: RosterFlags) => {
      const read = preview ? previewRoster : importRoster;
      const roster = await withContest(file, ({ database }) => read(database, { source: { path }, column, encoding }));
      roster.warnings.forEach(warn);
      for (const { line, name, note } of roster.rows) if (note) warn(`Line ${line}${name && `, "${name}"`}: ${note}`);
      report({ json }, roster, () => rosterText(roster, preview));
    });
}

type TeamAction = 'add' | 'set' | 'remove' | 'solver';

interface TeamFlags extends Omit<TeamChange, 'groups'> {
  group?: string[];
  json?: boolean;
}

async function changeTeam(
  file: string,
  action: TeamAction | undefined,
  team: string | undefined,
  { json, group, ...rest }: TeamFlags,
): Promise<void> {
  if (team === undefined && (action || group || Object.keys(rest).length > 0)) {
    throw new UserError('Say what to do and to which team, as in: tiltyard contest team FILE set Anna --status hidden');
  }
  const change = { ...rest, groups: group?.filter(Boolean) };
  await withContest(file, (open) => {
    const { database } = open;
    if (team !== undefined) {
      if (action === 'add') addTeam(database, { ...change, name: team });
      if (action === 'solver') addSolver(database, team);
      if (action === 'set') updateTeam(database, findTeamByNameOrId(database, team).id, change);
      if (action === 'remove') removeTeam(database, findTeamByNameOrId(database, team).id);
    }
    const listing = open.read(({ teams, groups }) => ({ teams: [...teams.values()], groups }));
    const groupName = (id: string): string => listing.groups.find((other) => other.id === id)?.name ?? id;
    report({ json }, listing, ({ teams }) =>
      formatTable(
        ['id', 'team', 'status', 'organisation', 'groups'],
        teams.map((row) => [row.id, row.name, row.status, row.organisation, row.groups.map(groupName).join(', ')]),
      ),
    );
  });
}

export function teamCommand(contest: Command): void {
  onContest(contest, 'team', 'list the teams, or add, change or remove one, or add a bundled solver as a pace-setter')
    .addArgument(actionArgument(['add', 'set', 'remove', 'solver']))
    .argument('[team]', 'a name or an id, or a solver such as ref:baseline')
    .option('--name <name>', 'rename it')
    .option('--organisation <name>', 'its school or club')
    .option('--group <name>', 'its groups, in place of those it has; may be repeated, and "" is none', repeated)
    .addOption(new Option('--status <status>', 'whether it is ranked').choices(teamStatuses))
    .option('--reason <text>', 'for the audit log')
    .option(...jsonOption)
    .action(changeTeam);
}
