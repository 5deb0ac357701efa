import type { Command } from 'commander';
import { formatPoints } from '../../../../src-shared/format.ts';
import { formatContestTime } from '../../../../src-shared/standings/clock.ts';
import type { History, ProblemStatistics } from '../../../../src-shared/standings/table.ts';
import { collect, jsonOption, wholeNumber } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest, type ViewFlags, withViewFlags } from './options.ts';
import { report, withContest } from './shared.ts';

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

export function statisticsCommand(contest: Command): void {
  withViewFlags(onContest(contest, 'statistics', 'print how each problem went'))
    .option(...jsonOption)
    .action(async (file: string, flags: ViewFlags & { json?: boolean }) => {
      const { statisticsOf } = await import('../../../contest/results/standings.ts');
      await withContest(file, (open) => report(flags, { problems: statisticsOf(open, flags) }, statisticsText));
    });
}

export function historyCommand(contest: Command): void {
  withViewFlags(onContest(contest, 'history', "print the teams' ranks over time"))
    .option('--team <team>', 'a name or an id (default: the leading ten); may be repeated', collect)
    .option('--steps <n>', 'how many moments after the start', wholeNumber(1, 500), 8)
    .option(...jsonOption)
    .action(async (file: string, flags: ViewFlags & { team?: string[]; steps: number; json?: boolean }) => {
      const { historyOf } = await import('../../../contest/results/standings.ts');
      const { findTeamByNameOrId } = await import('../../../contest/find.ts');
      await withContest(file, (open) => {
        const teams = flags.team?.map((team) => findTeamByNameOrId(open.database, team).id);
        report(flags, historyOf(open, { ...flags, teams }), historyText);
      });
    });
}
