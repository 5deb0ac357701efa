import { type Command, Option } from 'commander';
import type { SubmissionSummary } from '../../../../src-shared/contract/contest-types.ts';
import type { SubmissionFilter } from '../../../../src-shared/contract/contest.ts';
import { formatPoints } from '../../../../src-shared/format.ts';
import { verdicts } from '../../../../src-shared/run.ts';
import { formatContestTime } from '../../../../src-shared/standings/clock.ts';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

function remarks({ counts, ignored, stale, override, identical }: SubmissionSummary): string {
  const flags = { ignored, 'outside the contest': !counts && !ignored, stale, overridden: override, identical };
  return Object.entries(flags)
    .flatMap(([word, applies]) => (applies ? [word] : []))
    .join(', ');
}

export function submissionsText(rows: readonly SubmissionSummary[]): string {
  return formatTable(
    ['>id', '>time', 'team', 'problem', 'program', 'verdict', '>points', ''],
    rows.map((row) => [
      ...[String(row.id), formatContestTime(row.time), row.teamName, row.problem, row.program],
      ...[row.verdict ?? row.state, row.points === null ? '' : formatPoints(row.points), remarks(row)],
    ]),
  );
}

export function submissionsCommand(contest: Command): void {
  onContest(contest, 'submissions', 'list the submissions')
    .option('--team <team>', 'a name or an id')
    .option('--problem <problem>', 'only those to this problem')
    .addOption(new Option('--verdict <verdict>', 'only those with this verdict').choices(verdicts))
    .addOption(
      new Option('--only <kind>', 'only those of this kind').choices(['waiting', 'stale', 'overridden', 'identical']),
    )
    .option(...jsonOption)
    .action(async (file: string, flags: Partial<SubmissionFilter> & { json?: boolean }) => {
      const { submissionList } = await import('../../../contest/submissions/submissions.ts');
      const { findTeamByNameOrId } = await import('../../../contest/find.ts');
      await withContest(file, (open) => {
        const team = flags.team === undefined ? undefined : findTeamByNameOrId(open.database, flags.team).id;
        const submissions = submissionList(open, { ...flags, team }).rows.reverse();
        report(flags, { submissions }, () => submissionsText(submissions));
      });
    });
}
