import { Option } from 'commander';
import type {
  Collection,
  CollectionPreview,
  RosterPreview,
  RosterSource,
  TeamChange,
} from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { phaseAt } from '../../../src-shared/standings/clock.ts';
import { teamStatuses } from '../../../src-shared/standings/facts.ts';
import { escapeControls, guessedNamesNote } from '../../../src-shared/text.ts';
import type { Contest } from '../../contest/index.ts';
import * as contests from '../../contest/index.ts';
import { repeated } from '../options.ts';
import { formatTable, print, report, warn, withProgress } from '../output.ts';
import { interruption } from '../running.ts';
import { actionArgument, moment, opening, pairs, subcommand } from './options.ts';

type RosterFlags = Omit<RosterSource, 'source'> & { preview?: boolean; json?: boolean };

function rosterText({ rows }: RosterPreview, preview: boolean): string {
  const count = (action: string): number => rows.filter((row) => row.action === action).length;
  const summary = `${counted(count('new'), 'team')}; ${count('known')} known already, ${count('skipped')} skipped.`;
  if (!preview) return `Added ${summary}`;
  const cells = rows.map((row) => [row.action, row.name, row.id ?? '', row.organisation, row.groups.join(', ')]);
  return `${formatTable(['', 'team', 'id', 'organisation', 'groups'], cells)}\nWould add ${summary}`;
}

type TeamAction = 'add' | 'set' | 'remove' | 'solver';

interface TeamFlags extends Omit<TeamChange, 'groups'> {
  group?: string[];
  json?: boolean;
}

function changeTeam(
  open: Contest,
  action: TeamAction | undefined,
  team: string | undefined,
  { json, group, ...rest }: TeamFlags,
): void {
  if (team === undefined && (action || group || Object.keys(rest).length > 0)) {
    throw new UserError('Say what to do and to which team, as in: tiltyard contest team FILE set Anna --status hidden');
  }
  const change = { ...rest, groups: group?.filter(Boolean) };
  const { database } = open;
  if (team !== undefined) {
    if (action === 'add') contests.addTeam(database, { ...change, name: team });
    if (action === 'solver') contests.addSolver(database, team);
    if (action === 'set') contests.updateTeam(database, contests.findTeamByNameOrId(database, team).id, change);
    if (action === 'remove') contests.removeTeam(database, contests.findTeamByNameOrId(database, team).id);
  }
  const listing = open.read(({ teams, groups }) => ({ teams: [...teams.values()], groups }));
  const groupName = (id: string): string => listing.groups.find((other) => other.id === id)?.name ?? id;
  report({ json }, listing, ({ teams }) =>
    formatTable(
      ['id', 'team', 'status', 'organisation', 'groups'],
      teams.map((row) => [row.id, row.name, row.status, row.organisation, row.groups.map(groupName).join(', ')]),
    ),
  );
}

interface CollectFlags {
  preview?: boolean;
  watch?: boolean;
  at?: number;
  encoding?: string;
  folder?: [string, string][];
  assign?: [string, string][];
  forget?: string[];
  newTeams?: boolean;
  json?: boolean;
}

function collectionFrom(path: string, flags: CollectFlags): Collection {
  const { at, encoding, forget, newTeams, folder = [], assign = [] } = flags;
  const files = assign.map(([file, place]) => {
    if (place === '') return { path: file, team: null };
    const split = place.lastIndexOf('/');
    return { path: file, team: split < 1 ? undefined : place.slice(0, split), problem: place.slice(split + 1) };
  });
  const folders = folder.map(([name, team]) => ({ folder: name, team: team || null }));
  return { path, at, encoding, files, folders, forget, newTeams };
}

function collectedText({ folders, programs, skipped, newTeams }: CollectionPreview, preview = false): string {
  const fresh = programs.filter(({ known }) => !known);
  const matches = new Map<string | undefined, string>(folders.map(({ folder, match }) => [folder, match]));
  const made = new Set(newTeams.map(({ name }) => name));
  const rows = fresh.map(({ path, team, problem, folder, byHand, back }) => {
    const notes = [
      made.has(team) && 'new team',
      byHand || matches.get(folder) === 'chosen' ? 'your choice' : matches.get(folder) === 'similar' && 'matched',
      back && 'back to an earlier version',
    ];
    return [path, problem, team, notes.filter(Boolean).join(', ')];
  });
  const summary = `${counted(fresh.length, 'program')}; ${programs.length - fresh.length} known already, ${counted(skipped.length, 'file')} not taken.`;
  return [
    ...(fresh.length > 0 ? [formatTable(['program', 'problem', 'team', ''], rows)] : []),
    `${preview ? 'Would collect' : 'Collected'} ${summary}`,
  ].join('\n');
}

function warningsOf({ guessedEncoding, skipped, programs, newTeams, absent }: CollectionPreview): string[] {
  return [
    ...(guessedEncoding ? [`${guessedNamesNote(guessedEncoding)} If one looks wrong, give --encoding.`] : []),
    ...absent.map((name) => `There is no ${name} to choose for. Give its name as the preview does.`),
    ...skipped.map(({ path, reason }) => `Not taken: ${path}. ${reason}`),
    ...newTeams.flatMap(({ name, near }) =>
      near.length > 0
        ? `"${name}" is a new team. If it means "${near.join('" or "')}", see --folder and "contest merge".`
        : [],
    ),
    ...programs.flatMap(({ path, alsoWith }) =>
      alsoWith === undefined
        ? []
        : `${path} was collected for "${alsoWith}" before, who keeps it. See "contest merge" and "contest undo".`,
    ),
  ].map(escapeControls);
}

async function watch({ database }: Contest, collection: Collection): Promise<void> {
  const told = new Set<string>();
  const stop = interruption();
  warn(`Watching ${collection.path}. Ctrl-C stops.`);
  for await (const { folder, collected } of contests.watchFolder(database, collection, stop)) {
    if (folder.error !== null) warn(folder.isHeld ? folder.error : `${folder.error} Still watching.`);
    if (!collected) continue;
    warningsOf(collected)
      .filter((text) => !told.has(text) && told.add(text))
      .forEach(warn);
    if (collected.programs.some(({ known }) => !known)) print(collectedText(collected));
  }
}

async function collectFrom(open: Contest, path: string, flags: CollectFlags): Promise<void> {
  const collection = collectionFrom(path, flags);
  if (flags.watch && (flags.preview || flags.json))
    throw new UserError('--watch goes with neither --preview nor --json.');
  if (flags.watch) return watch(open, collection);
  const work = contests.collecting(open.database, collection, { preview: flags.preview });
  const last = await withProgress(work, ({ done, total }) => `Read ${done} of ${counted(total, 'program')}`);
  const collected = last.collected as CollectionPreview;
  warningsOf(collected).forEach(warn);
  const phase = open.read(({ settings }) => phaseAt(settings.clock, collected.at));
  if (phase === 'before' || phase === 'ended')
    warn('The collection\'s time is outside the contest, so it is not ranked. See "contest admit".');
  report(flags, collected, () => collectedText(collected, flags.preview));
}

export const teamsCommands = [
  subcommand('roster', 'add teams from a table with a column "name" or "team", or a first name and a surname')
    .argument('<table>', 'a CSV, TSV or xlsx file')
    .option('--preview', 'show what would be added, and change nothing')
    .option('--column <title>', 'the column that holds the names, or the first names')
    .option('--surname <title>', 'a column that is joined to it')
    .option('--no-header', 'the first row is a team too, and the columns go by their numbers')
    .option('--encoding <name>', "a text file's encoding, such as windows-1250 (default: found from the file)")
    .action(async (file: string, path: string, { preview = false, json, header, ...choice }: RosterFlags) => {
      const read = preview ? contests.previewRoster : contests.importRoster;
      const roster = await contests.withContest(file, ({ database }) =>
        read(database, { source: { path }, ...choice, header: header && undefined }),
      );
      roster.warnings.forEach(warn);
      for (const { line, name, note } of roster.rows) if (note) warn(`Line ${line}${name && `, "${name}"`}: ${note}`);
      report({ json }, roster, () => rosterText(roster, preview));
    }),

  subcommand('team', 'list the teams, or add, change or remove one, or add a bundled solver as a pace-setter')
    .addArgument(actionArgument(['add', 'set', 'remove', 'solver']))
    .argument('[team]', 'a name or an id, or a solver such as ref:baseline')
    .option('--name <name>', 'rename it')
    .option('--organisation <name>', 'its school or club')
    .option('--group <name>', 'its groups, in place of those it has; may be repeated, and "" is none', repeated)
    .addOption(new Option('--status <status>', 'whether it is ranked').choices(teamStatuses))
    .option('--reason <text>', 'for the audit log')
    .action(opening(changeTeam)),

  subcommand('collect', 'store the programs in a folder or zip of <team>/<problem>[.<ext>]')
    .argument('<dir>', 'a folder or a zip')
    .option('--preview', 'show what would be taken, and change nothing')
    .option('--watch', 'go on collecting whenever the folder changes')
    .option('--at <time>', "when they count as made (default: now, or the contest's last moment)", moment)
    .option('--folder <folder=team>', 'whose a folder is; with no team, it is left out; may be repeated', pairs)
    .option('--encoding <name>', "of a zip's names, such as cp866 (default: found from the names)")
    .option(
      '--assign <path=team/problem>',
      "take a file or folder by hand; with only a problem, for its folder's team; with nothing, it is left out; may be repeated",
      pairs,
    )
    .option('--forget <path>', 'drop the choice that is kept for a folder or file; may be repeated', repeated)
    .option('--no-new-teams', 'a folder that matches no team waits for --folder, and does not make one')
    .action(opening(collectFrom)),
];
