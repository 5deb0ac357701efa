import { type Command, Option } from 'commander';
import type { TeamChange } from '../../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../../src-shared/errors.ts';
import { teamStatuses } from '../../../../src-shared/standings/facts.ts';
import { collect, jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { actionArgument, onContest } from './options.ts';
import { report, withContest } from './shared.ts';

type Action = 'add' | 'set' | 'remove' | 'solver';

interface Flags extends Omit<TeamChange, 'groups'> {
  group?: string[];
  json?: boolean;
}

async function run(
  file: string,
  action: Action | undefined,
  team: string | undefined,
  { json, group, ...rest }: Flags,
): Promise<void> {
  const { addTeam, removeTeam, updateTeam } = await import('../../../contest/setup/teams.ts');
  const { findTeamByNameOrId } = await import('../../../contest/find.ts');
  const { addSolver } = await import('../../../contest/setup/solvers.ts');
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
    .option('--group <name>', 'its groups, in place of those it has; may be repeated, and "" is none', collect)
    .addOption(new Option('--status <status>', 'whether it is ranked').choices(teamStatuses))
    .option('--reason <text>', 'for the audit log')
    .option(...jsonOption)
    .action(run);
}
