import { type Command, Option } from 'commander';
import type { Rejudge, RejudgePreview, RejudgeScope } from '../../../../src-shared/contract/contest-judging.ts';
import { UserError } from '../../../../src-shared/errors.ts';
import { counted, formatPoints } from '../../../../src-shared/format.ts';
import type { Contest } from '../../../contest/index.ts';
import type { ExecutorOptions } from '../../../executor/index.ts';
import { jobsOption, jsonOption, redisOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { actionArgument, idNumber, onContest } from './options.ts';
import { judgeWithProgress, localTime, report, withContest } from './shared.ts';

interface RunFlags extends ExecutorOptions {
  apply?: boolean;
  json?: boolean;
}

const rejudging = (): Promise<typeof import('../../../contest/judging/rejudge.ts')> =>
  import('../../../contest/judging/rejudge.ts');

async function previewOf(contest: Contest, id: number): Promise<RejudgePreview> {
  return (await import('../../../contest/judging/rejudge-preview.ts')).previewRejudge(contest, id);
}

function previewText({ id, title, state, done, total, verdicts, ranks }: RejudgePreview): string {
  const result = ({ verdict, points }: RejudgePreview['verdicts'][number]['before']): string =>
    verdict === null ? 'none' : `${verdict} ${formatPoints(points ?? 0)}`;
  const place = ({ rank, score, penalty }: RejudgePreview['ranks'][number]['before']): string =>
    `${rank ?? '–'} (${formatPoints(score)}${penalty > 0 ? `, ${penalty}` : ''})`;
  const changes = verdicts.map((row) => [
    ...[String(row.submission), row.teamName, row.problem, result(row.before), result(row.after)],
    row.overridden ? 'stays overridden' : '',
  ]);
  const moves = ranks.map((row) => [row.teamName, place(row.before), place(row.after)]);
  return [
    `Rejudge ${id}: ${title}. ${done} of ${total} judged, ${counted(verdicts.length, 'result')} different.`,
    changes.length > 0 && formatTable(['>submission', 'team', 'problem', 'before', 'after', ''], changes),
    moves.length > 0 && formatTable(['team', 'rank before', 'rank after'], moves),
    state === 'ready'
      ? `Nothing has changed yet: tiltyard contest rejudges FILE apply ${id} (or drop ${id})`
      : `It is ${state}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function judgeAndShow(contest: Contest, { id }: Rejudge, flags: RunFlags): Promise<void> {
  if (!(await judgeWithProgress(contest, flags))) return;
  const preview = await previewOf(contest, id);
  if (flags.apply) (await rejudging()).applyRejudge(contest.database, id);
  report(flags, flags.apply ? { ...preview, state: 'applied' as const } : preview, previewText);
}

function withRunFlags(command: Command): Command {
  return command
    .option('--apply', 'put the new results in force at once')
    .option(...jobsOption)
    .option(...redisOption)
    .option(...jsonOption);
}

export function rejudgeCommand(contest: Command): void {
  const command = onContest(contest, 'rejudge', 'judge again, by default everything, and show what would change')
    .addOption(new Option('--submission <id>', 'only this one').argParser(idNumber).conflicts(['problem', 'stale']))
    .option('--problem <problem>', 'only those to this problem')
    .option('--stale', 'only results whose tests or limits have changed');
  withRunFlags(command).action(async (file: string, flags: RunFlags & RejudgeScope) => {
    const { startRejudge } = await rejudging();
    await withContest(file, (open) => judgeAndShow(open, startRejudge(open.database, flags), flags));
  });
}

export function finalCommand(contest: Command): void {
  const command = onContest(
    contest,
    'final',
    'after the end, judge everything on fresh tests, and show what would change',
  );
  withRunFlags(command.option('--seed <seed>', 'what they are generated from (default: random)')).action(
    async (file: string, flags: RunFlags & { seed?: string }) => {
      const { startFinalTest } = await rejudging();
      await withContest(file, (open) => judgeAndShow(open, startFinalTest(open.database, flags.seed), flags));
    },
  );
}

function listText({ rejudges }: { rejudges: Rejudge[] }): string {
  return formatTable(
    ['>id', 'started', 'state', '>judged', 'of'],
    rejudges.map((row) => [String(row.id), localTime(row.startedAt), row.state, `${row.done}/${row.total}`, row.title]),
  );
}

export function rejudgesCommand(contest: Command): void {
  onContest(contest, 'rejudges', 'list the rejudges and final tests, or show, apply or drop one')
    .addArgument(actionArgument(['show', 'apply', 'drop']))
    .argument('[id]', 'the rejudge', idNumber)
    .option(...jsonOption)
    .action(async (file: string, action: string | undefined, id: number | undefined, flags: { json?: boolean }) => {
      const { applyRejudge, dropRejudge } = await rejudging();
      const { readRejudges } = await import('../../../store/rejudges.ts');
      if (action && id === undefined) throw new UserError(`Say which rejudge to ${action}, by its id.`);
      await withContest(file, async (open) => {
        if (id !== undefined && action === 'show') return report(flags, await previewOf(open, id), previewText);
        if (id !== undefined) (action === 'apply' ? applyRejudge : dropRejudge)(open.database, id);
        report(flags, { rejudges: readRejudges(open.database) }, listText);
      });
    });
}
