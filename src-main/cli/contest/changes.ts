import { type Command, Option } from 'commander';
import type { HostChange } from '../../../src-shared/contract/contest-changes.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { headlineOf, plainWords } from '../../../src-shared/log-words.ts';
import { rankChangeLines } from '../../../src-shared/standings/differences.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import type { Contest } from '../../contest/index.ts';
import * as contests from '../../contest/index.ts';
import { changeIds, readChange, readLog } from '../../store/index.ts';
import { wholeNumber } from '../options.ts';
import { formatTable, localTime, report, warn } from '../output.ts';
import { idNumber, type Json, moment, opening, subcommand } from './options.ts';

type ChangeFlags = Json & { preview?: boolean; force?: boolean };

function changeCommand(name: string, description: string): Command {
  return subcommand(name, description)
    .option('--preview', 'show what it would do to the standings, and change nothing')
    .option('--force', 'even if that shows hidden results or the secret tests');
}

function change({ database }: Contest, wanted: HostChange, flags: ChangeFlags): void {
  const preview = contests.previewChange(database, wanted);
  const logged = readLog(database, 0, 0).total;
  if (!flags.preview) contests.makeChange(database, wanted, flags.force);
  for (const note of [...preview.dangers, ...preview.warnings]) warn(escapeControls(note));
  const entries = readLog(database, 0, readLog(database, 0, 0).total - logged).rows.reverse();
  const done = entries.filter(({ action }) => ['move', 'merge', 'undo'].includes(action));
  report(flags, { made: !flags.preview, ...preview }, ({ ranks }) =>
    [
      ...(flags.preview ? ['Nothing has changed yet.'] : done.map((entry) => plainWords(entry, localTime))),
      ...(ranks.length > 0 ? rankChangeLines(ranks, 30) : ['No rank or score differs.']),
    ]
      .map(escapeControls)
      .join('\n'),
  );
}

function listChanges({ database }: Contest, flags: Json): void {
  const changes = changeIds(database)
    .reverse()
    .map((id) => {
      const stored = readChange(database, id);
      const headline = headlineOf(stored.entries);
      return { id, at: headline.at, undone: stored.undone, text: plainWords(headline, localTime) };
    });
  const rows = changes.map(({ id, at, undone, text }) => [String(id), localTime(at), undone ? 'undone' : '', text]);
  report(flags, { changes }, () => formatTable(['>change', 'when', '', 'what'], rows));
}

function undo(open: Contest, id: number | undefined, flags: ChangeFlags & { list?: boolean; last?: number }): void {
  if (id !== undefined && (flags.list || flags.last)) throw new UserError('Give a change, --last or --list: only one.');
  if (flags.list) return listChanges(open, flags);
  const entries = id === undefined ? contests.lastChanges(open.database, flags.last ?? 1) : [id];
  change(open, { kind: 'undo', entries }, flags);
}

const teamId = ({ database }: Contest, team: string): string => contests.findTeamByNameOrId(database, team).id;

export const changesCommands = [
  changeCommand('move', 'move a submission to another team, problem or time')
    .argument('<submission>', 'its id', idNumber)
    .option('--team <team>', 'a name or an id')
    .option('--problem <problem>', 'it is then judged afresh')
    .option('--at <time>', 'when it counts as made: now, 14:30 or 2031-04-05T14:30', moment)
    .action(
      opening((open, submission: number, flags: ChangeFlags & { team?: string; problem?: string; at?: number }) => {
        const team = flags.team === undefined ? undefined : teamId(open, flags.team);
        change(open, { kind: 'move', submission, team, problem: flags.problem, at: flags.at }, flags);
      }),
    ),

  changeCommand('admit', 'count the submissions that came before the start, or one that is early or late')
    .argument('[submission]', 'its id', idNumber)
    .action(
      opening((open, submission: number | undefined, flags: ChangeFlags) =>
        change(open, { kind: 'admit', submission }, flags),
      ),
    ),

  changeCommand('merge', "give one team's submissions and questions to another, and remove it")
    .argument('<team>', 'the one that goes, by name or id')
    .argument('<into>', 'the one that stays')
    .action(
      opening((open, team: string, into: string, flags: ChangeFlags) =>
        change(open, { kind: 'merge', team: teamId(open, team), into: teamId(open, into) }, flags),
      ),
    ),

  changeCommand('undo', "undo one of the host's changes, by default the last, or list them")
    .argument('[change]', 'its number in the list', idNumber)
    .option('--last <n>', 'the last n: all of them, or none', wholeNumber(1, 100_000))
    .addOption(new Option('--list', 'list the changes').conflicts(['last', 'preview', 'force']))
    .action(opening(undo)),

  changeCommand('redo', 'make a change again that was undone')
    .argument('<change>', 'its number in "contest undo --list"', idNumber)
    .action(opening((open, id: number, flags: ChangeFlags) => change(open, { kind: 'redo', entries: [id] }, flags))),
];
