import { Option } from 'commander';
import type { ResultFormat } from '../../../src-shared/contract/contest-results.ts';
import { counted, formatPoints } from '../../../src-shared/format.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import { cellText, provisionalNotes, rankText, weightText } from '../../../src-shared/standings/leaderboard.ts';
import { rules } from '../../../src-shared/standings/rules/index.ts';
import type { History, ProblemStatistics, Standings } from '../../../src-shared/standings/table.ts';
import { frozenPagesNote } from '../../../src-shared/take-home.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import { exportContest, importContest } from '../../clics/index.ts';
import type { Contest } from '../../contest/index.ts';
import * as contests from '../../contest/index.ts';
import { repeated, wholeNumber } from '../options.ts';
import { formatTable, print, report, warn } from '../output.ts';
import { type Json, opening, subcommand, type ViewFlags, withViewFlags } from './options.ts';

type StandingsFlags = ViewFlags & { hidden?: boolean } & Partial<Record<ResultFormat, boolean>>;

function showStandings(open: Contest, flags: StandingsFlags): void {
  const { early, cancelled } = flags.public ? { early: 0, cancelled: 0 } : contests.uncounted(open.database);
  if (early > 0) warn(`Not counted: ${counted(early, 'submission')} from before the start. See "contest admit".`);
  if (cancelled > 0)
    warn(`Not counted: ${counted(cancelled, 'cancelled submission')}. See "contest rejudge --cancelled".`);
  const format = (['json', 'csv', 'html'] as const).find((name) => flags[name]);
  if (format) {
    const document = contests.renderResults(open, format, flags);
    // A file gets every name as it is. A terminal must not be steered by one.
    return process.stdout.isTTY ? print(document.trimEnd()) : void process.stdout.write(document);
  }
  const standings = contests.standingsOf(open, flags);
  print(standingsText(standings));
  provisionalNotes(standings).forEach(warn);
  if (standings.frozenFrom !== null) warn(`Results from ${formatContestTime(standings.frozenFrom)} on are frozen.`);
}

function statisticsText({ problems }: { problems: ProblemStatistics[] }): string {
  return formatTable(
    ['problem', '>submissions', '>tried', '>solved', '>best', '>mean', 'verdicts', 'first solve'],
    problems.map(({ problem, submissions, teamsTried, teamsSolved, bestScore, meanScore, verdicts, firstSolve }) => [
      problem,
      ...[submissions, teamsTried, teamsSolved, bestScore, meanScore].map(formatPoints),
      Object.entries(verdicts)
        .map(([verdict, count]) => `${count} ${verdict}`)
        .join(', '),
      firstSolve ? `${firstSolve.name} at ${formatContestTime(firstSolve.time)}` : '',
    ]),
  );
}

function historyText({ times, teams }: History): string {
  return formatTable(
    ['team', ...times.map((time) => `>${formatContestTime(time)}`)],
    teams.map(({ team, ranks }) => [team, ...ranks.map((rank) => String(rank ?? '–'))]),
  );
}

const contents = ({ teams, submissions }: { teams: number; submissions: number }): string =>
  `${counted(teams, 'team')} and ${counted(submissions, 'submission')}`;

export function standingsText({ rule, problems, rows }: Standings): string {
  const { totals } = rules[rule].look;
  return formatTable(
    [
      '>rank',
      'team',
      ...totals.map(({ name }) => `>${name}`),
      ...problems.map(({ id, label, weight }) => `>${escapeControls(label ?? id)}${weightText(weight, rule)}`),
    ],
    rows.map((row) => [
      rankText(row),
      row.team,
      ...totals.map(({ text }) => text(row)),
      ...row.cells.map((cell) => cellText(cell, rule) || '·'),
    ]),
  );
}

export const resultsCommands = [
  withViewFlags(subcommand('standings', "print the standings, by default in the jury's view", { json: false }))
    .addOption(new Option('--hidden', 'list hidden teams too').conflicts('public'))
    .addOption(new Option('--json', 'as one JSON document').conflicts(['csv', 'html']))
    .addOption(new Option('--csv', 'as CSV').conflicts('html'))
    .option('--html', 'as a self-contained page, which also prints well')
    .action(opening(showStandings)),

  withViewFlags(subcommand('statistics', 'print how each problem went')).action(
    async (file: string, flags: ViewFlags & { json?: boolean }) => {
      await contests.withContest(file, (open) =>
        report(flags, { problems: contests.statisticsOf(open, flags) }, statisticsText),
      );
    },
  ),

  withViewFlags(subcommand('history', "print the teams' ranks over time"))
    .option('--team <team>', 'a name or an id (default: the leading ten); may be repeated', repeated)
    .option('--steps <n>', 'how many moments after the start', wholeNumber(1, 500), 8)
    .action(
      opening((open, flags: ViewFlags & { team?: string[]; steps: number; json?: boolean }) => {
        const teams = flags.team?.map((team) => contests.findTeamByNameOrId(open.database, team).id);
        report(flags, contests.historyOf(open, { ...flags, teams }), historyText);
      }),
    ),

  subcommand('take-home', "write an offline page of each team's own results and replays")
    .argument('<dir>', 'the folder for <team>.html')
    .option('--team <team>', 'only this one, by name or id')
    .action(async (file: string, folder: string, flags: { team?: string; json?: boolean }) => {
      const pages = await contests.withContest(file, async (open) => {
        if (open.read(({ frozenFrom }) => frozenFrom) !== undefined) warn(frozenPagesNote);
        const team = flags.team === undefined ? undefined : contests.findTeamByNameOrId(open.database, flags.team).id;
        const written = await contests.writeTakeHomePages(open, folder, team);
        if (contests.queueState(open).waiting > 0 || provisionalNotes(contests.standingsOf(open)).length > 0)
          warn('Not every result is in, so these ranks are provisional. Run "contest judge", then this again.');
        return written;
      });
      report(flags, { pages }, () => `Wrote ${counted(pages.length, 'page')} to ${folder}.`);
    }),

  subcommand('export', 'write a CLICS package, with the event feed that the ICPC resolver reads')
    .argument('<dir>', 'the folder for it')
    .action(async (file: string, folder: string, flags: Json) => {
      const exported = await contests.withContest(file, (open) => {
        if (open.read((ledger) => ledger.isFrozenAt(Date.now())))
          warn('It holds the teams’ programs and the frozen results, so keep it to the jury until the end.');
        return exportContest(open, folder);
      });
      exported.warnings.forEach(warn);
      report(flags, exported, () => `Exported ${contents(exported)} to ${folder}.`);
    }),

  subcommand('import', 'make a new contest from a CLICS package or event feed')
    .argument('<source>', "a contest package's folder or zip, or an event feed")
    .action(async (file: string, source: string, flags: Json) => {
      const imported = await importContest(file, source);
      imported.warnings.forEach(warn);
      report(
        flags,
        imported,
        () => `Imported ${counted(imported.problems, 'problem')}, ${contents(imported)} into ${file}.`,
      );
    }),
];
