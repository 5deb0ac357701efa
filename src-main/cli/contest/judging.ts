import { Argument, type Command, Option } from 'commander';
import { paceSetterAmong, replayingWords, strandedWords } from '../../../src-shared/contract/contest-ladder.ts';
import type { Rejudge, RejudgePreview, RejudgeScope } from '../../../src-shared/contract/contest-judging.ts';
import type { JudgeErrors, QueueState } from '../../../src-shared/contract/contest-types.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatNumber, formatPoints } from '../../../src-shared/format.ts';
import { type Verdict, verdicts } from '../../../src-shared/run.ts';
import { stageText } from '../../../src-shared/standings/leaderboard.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import type { Contest } from '../../contest/index.ts';
import * as contests from '../../contest/index.ts';
import type { Executor, ExecutorOptions } from '../../executor/index.ts';
import { isolation } from '../../judge/index.ts';
import { readRejudges } from '../../store/index.ts';
import { decimalNumber, jobsOption, redisOption } from '../options.ts';
import { Exit, formatTable, localTime, report, warn, withProgress } from '../output.ts';
import { interruption, withExecutor } from '../running.ts';
import { actionArgument, idNumber, type Json, opening, subcommand } from './options.ts';
import { submissionsText } from './submissions.ts';

const putOffText = (count: number): string =>
  `${counted(count, 'submission has', 'submissions have')} tests left that cannot change the standings.`;

type JudgeOptions = ExecutorOptions & { verdictsOnly?: boolean };

const verdictsOnlyOption = [
  '--verdicts-only',
  'exit once every verdict and score is certain, leaving the other tests unplayed',
] as const;

function progressText({ runsDone, runsTotal, waiting, putOff, games }: QueueState): string {
  if (waiting === 0 && games?.left) return `The bots are playing: ${counted(games.left, 'game')} to go`;
  if (waiting === 0 && putOff > 0) return `Every result is in. ${putOffText(putOff)}`;
  return `${formatNumber(runsDone)} of ${counted(runsTotal, 'run')} played, ${counted(waiting, 'submission')} to go`;
}

/** Empty if there are none. */
export function judgeErrorsText({ count, causes }: JudgeErrors): string {
  if (count === 0) return '';
  return [
    `${counted(count, 'submission waits', 'submissions wait')} on a judge error, which costs no team anything.`,
    ...causes.map(({ submission, message }) => `Submission ${submission}: ${message}`),
    'Judging goes on once the cause is gone. To try again now: tiltyard contest queue FILE retry',
  ].join('\n');
}

/** Empty if there are none. */
export function voidGamesText({ games }: QueueState): string {
  if (!games?.voided) return '';
  return `${counted(games.voided, 'game')} ended in a judge error, and ${games.voided === 1 ? 'counts' : 'count'} for no one. ${games.cause}\nTo play again: tiltyard contest queue FILE retry`;
}

/** Empty unless a freeze leaves bots without opponents. */
export function strandedText(contest: Contest, { games }: QueueState): string {
  const problem = games?.stranded && contests.overview(contest).problems.find(({ id }) => id === games.stranded);
  if (!problem) return '';
  const solver = paceSetterAmong(problem.solvers);
  const advice = solver ? `\nA pace-setter gives them some: tiltyard contest team FILE solver ${solver}` : '';
  return escapeControls(strandedWords(problem.title)) + advice;
}

/** Judges all that waits, with a line of progress. Returns false if the user interrupted it. */
export async function judgeWithProgress(
  contest: Contest,
  options: JudgeOptions,
  first?: (executor: Executor, signal: AbortSignal) => Promise<void>,
): Promise<boolean> {
  const { notice } = await isolation();
  if (notice && !options.redis) warn(notice);
  const signal = interruption();
  await withExecutor(options, async (executor) => {
    await first?.(executor, signal);
    if (!signal.aborted) await withProgress(contests.judgeQueue(contest, executor, signal, options), progressText);
  });
  if (signal.aborted) process.exitCode = signal.reason === 'SIGINT' ? 130 : 143;
  return !signal.aborted;
}

async function judgeWaiting(open: Contest, flags: JudgeOptions & { json?: boolean }): Promise<void> {
  let [judged, completed] = [0, 0];
  const knownFaults = new Set(contests.lateFaults(open.database));
  const knownVoid = contests.queueState(open).games?.voided ?? 0;
  const waited = new Set<number>();
  const finished = await judgeWithProgress(open, flags, async (executor, signal) => {
    await contests.mendJudgeErrors(open.database, executor, signal);
    ({ waiting: judged, putOff: completed } = contests.queueState(open));
    for (const { id } of contests.submissionList(open, { only: 'waiting' }).rows) waited.add(id);
  });
  if (!finished) return warn('Stopped. What is judged is kept, and the same command goes on from here.');
  const faults = contests.submissionList(open, { verdict: 'JE' }).rows.filter(({ id }) => waited.has(id));
  for (const { id } of faults)
    warn(`Submission ${id} met a judge error. ${contests.submissionDetail(open, id).message}`);
  for (const id of contests.lateFaults(open.database).filter((id) => !knownFaults.has(id)))
    warn(`Submission ${id} met a judge error on tests that were put off. Its result stands, and a rejudge plays them.`);
  const queue = contests.queueState(open);
  const { judgeErrors, putOff, games } = queue;
  if (games?.voided) warn(voidGamesText(queue));
  if (games?.stranded) warn(strandedText(open, queue));
  if (games && games.voided > knownVoid) process.exitCode = Exit.judgeFault;
  const ladders = games ? contests.standingsOf(open).problems : [];
  if (faults.length > 0) {
    warn('These stay pending, and cost their teams nothing. Mend the cause, then run this command again.');
    process.exitCode = Exit.judgeFault;
  } else if (judgeErrors.count > 0) warn(judgeErrorsText(judgeErrors));
  report(
    flags,
    {
      judged,
      judgeErrors: faults.length,
      ...(flags.verdictsOnly && { putOff }),
      ...(games && { voidGames: games.voided }),
    },
    () =>
      [
        `Judged ${counted(judged, 'submission')}.`,
        completed > 0 && !flags.verdictsOnly && `Played the put-off tests of ${counted(completed, 'submission')}.`,
        putOff > 0 && putOffText(putOff),
        ...ladders.map(({ title, ladder }) => ladder && escapeControls(`${title} is ${stageText(ladder)}.`)),
      ]
        .filter(Boolean)
        .join(' '),
  );
}

const gamesLeftText = 'The rejudged bots have yet to play their games again: tiltyard contest judge FILE';

interface RunFlags extends JudgeOptions {
  apply?: boolean;
  json?: boolean;
}

function previewText({ id, title, state, done, total, verdicts, ranks, outdated, bots }: RejudgePreview): string {
  const result = ({ verdict, points }: RejudgePreview['verdicts'][number]['before']): string =>
    verdict === null ? 'none' : points === null ? verdict : `${verdict} ${formatPoints(points)}`;
  const place = ({ rank, score, penalty }: RejudgePreview['ranks'][number]['before']): string =>
    `${rank ?? '–'} (${formatPoints(score)}${penalty > 0 ? `, ${penalty}` : ''})`;
  const changes = verdicts.map((row) => [
    String(row.submission),
    row.teamName,
    row.problem,
    result(row.before),
    result(row.after),
    row.overridden ? 'stays overridden' : '',
  ]);
  const moves = ranks.map((row) => [row.teamName, place(row.before), place(row.after)]);
  return [
    `Rejudge ${id}: ${title}. ${done} of ${total} judged, ${counted(verdicts.length, 'result')} different.`,
    changes.length > 0 && formatTable(['>submission', 'team', 'problem', 'before', 'after', ''], changes),
    moves.length > 0 && formatTable(['team', 'rank before', 'rank after'], moves),
    bots &&
      (state === 'applied' ? 'The bots have played again, which may have changed the places.' : replayingWords(bots)),
    outdated && `${outdated} It cannot be applied: tiltyard contest rejudges FILE drop ${id}`,
    state === 'ready' && !outdated
      ? `Nothing has changed yet: tiltyard contest rejudges FILE apply ${id} (or drop ${id})`
      : !outdated && `It is ${state}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function judgeAndShow(contest: Contest, { id }: Rejudge, flags: RunFlags): Promise<void> {
  if (!(await judgeWithProgress(contest, flags)))
    return warn(
      `Stopped, and nothing has changed yet. To go on: tiltyard contest judge FILE, then tiltyard contest rejudges FILE apply ${id} (or drop ${id})`,
    );
  const preview = contests.previewRejudge(contest, id);
  if (flags.apply) contests.applyRejudge(contest.database, id);
  // A bot that is rejudged plays its games again.
  if (flags.apply && contests.queueState(contest).games && !(await judgeWithProgress(contest, flags)))
    return warn(`Stopped. Rejudge ${id} is applied. ${gamesLeftText}`);
  report(flags, flags.apply ? { ...preview, state: 'applied' as const } : preview, previewText);
}

function withRunFlags(command: Command): Command {
  return command
    .option('--apply', 'put the new results in force at once')
    .option(...verdictsOnlyOption)
    .option(...jobsOption)
    .option(...redisOption);
}

function listText({ rejudges }: { rejudges: Rejudge[] }): string {
  return formatTable(
    ['>id', 'started', 'state', '>judged', 'of'],
    rejudges.map((row) => [String(row.id), localTime(row.startedAt), row.state, `${row.done}/${row.total}`, row.title]),
  );
}

type Ruling = Verdict | 'lift' | 'ignore' | 'count';

function overrule(
  open: Contest,
  submission: number,
  ruling: Ruling,
  { points, reason, json }: { points?: number; reason: string; json?: boolean },
): void {
  if (points !== undefined && ['lift', 'ignore', 'count'].includes(ruling))
    throw new UserError('--points goes with a verdict.');
  const { database } = open;
  if (ruling === 'ignore' || ruling === 'count') {
    const { counts, ignored } = contests.submissionSummary(open, submission);
    database.write(() => {
      contests.ignoreSubmission(database, { submission, ignored: ruling === 'ignore', reason });
      if (ruling === 'count' && !counts && !ignored) contests.makeChange(database, { kind: 'admit', submission });
    });
  } else {
    const verdict = ruling === 'lift' ? null : ruling;
    contests.overrideResult(database, { submission, verdict, points, reason }).forEach(warn);
  }
  report({ json }, contests.submissionSummary(open, submission), (summary) => submissionsText([summary]));
}

export const judgingCommands = [
  subcommand('judge', 'judge all that waits, then exit')
    .option(...verdictsOnlyOption)
    .option(...jobsOption)
    .option(...redisOption)
    .action(opening(judgeWaiting)),

  subcommand('queue', 'show the queue, or pause, resume or cancel judging in every process, or retry judge errors')
    .addArgument(actionArgument(['pause', 'resume', 'cancel', 'retry']))
    .argument('[submission]', 'the one to cancel (default: all that wait)', idNumber)
    .action(
      opening((open, action: string | undefined, submission: number | undefined, flags: Json) => {
        if (submission !== undefined && action !== 'cancel') throw new UserError('Only "cancel" takes a submission.');
        if (action === 'cancel') contests.cancelJudging(open.database, submission);
        else if (action === 'retry') contests.retryJudgeErrors(open.database);
        else if (action) contests.pauseQueue(open.database, action === 'pause');
        report(flags, contests.queueState(open), (queue) => {
          const { state, waiting, putOff, runsTotal, active, judgeErrors, games } = queue;
          const left = `${counted(waiting, 'submission')} to judge, in ${counted(runsTotal, 'run')}`;
          const summary = `${state === 'paused' ? 'Paused: ' : ''}${left}; ${active.length} under way.${putOff > 0 ? ` ${putOffText(putOff)}` : ''}`;
          const toPlay = games?.left && `The bots have ${counted(games.left, 'game')} to play.`;
          const troubles = [judgeErrorsText(judgeErrors), voidGamesText(queue), strandedText(open, queue)];
          return [summary, toPlay, ...troubles].filter(Boolean).join('\n');
        });
      }),
    ),

  withRunFlags(
    subcommand('rejudge', 'judge again, by default everything, and show what would change')
      .addOption(new Option('--submission <id>', 'only this one').argParser(idNumber).conflicts(['problem', 'stale']))
      .option('--problem <problem>', 'only those to this problem')
      .option('--stale', 'only results whose tests or limits have changed')
      .addOption(
        new Option('--cancelled', 'only those whose judging was cancelled').conflicts(['stale', 'submission']),
      ),
  ).action(async (file: string, flags: RunFlags & RejudgeScope) => {
    await contests.withContest(file, (open) => judgeAndShow(open, contests.startRejudge(open.database, flags), flags));
  }),

  withRunFlags(
    subcommand('final', 'after the end, judge everything on fresh tests, and show what would change').option(
      '--seed <seed>',
      'what they are generated from (default: random)',
    ),
  ).action(async (file: string, flags: RunFlags & { seed?: string }) => {
    await contests.withContest(file, async (open) => {
      if (!contests.queueState(open).games || contests.hasFreshTests(open.database))
        return judgeAndShow(open, await contests.generateFinalTest(open.database, flags.seed), flags);
      // With only games of several players, their round robins are all the final that there is.
      contests.expectEnded(open.database);
      if (flags.seed !== undefined)
        warn("The final's fields come from the contest's own seed, so --seed has no effect.");
      await judgeWaiting(open, flags);
    });
  }),

  subcommand('rejudges', 'list the rejudges and final tests, or show, apply or drop one')
    .addArgument(actionArgument(['show', 'apply', 'drop']))
    .argument('[id]', 'the rejudge', idNumber)
    .action(
      opening(async (open, action: string | undefined, id: number | undefined, flags: Json) => {
        if (action && id === undefined) throw new UserError(`Say which rejudge to ${action}, by its id.`);
        if (id !== undefined && action === 'show') return report(flags, contests.previewRejudge(open, id), previewText);
        const replaying = id !== undefined && action === 'apply' && contests.previewRejudge(open, id).bots;
        if (id !== undefined) (action === 'apply' ? contests.applyRejudge : contests.dropRejudge)(open.database, id);
        if (replaying) warn(gamesLeftText);
        report(flags, { rejudges: readRejudges(open.database) }, listText);
      }),
    ),

  subcommand('override', "set a submission's result by hand")
    .argument('<submission>', 'its id', idNumber)
    .addArgument(
      new Argument(
        '<ruling>',
        'a verdict, "lift" to undo that, "ignore" to leave it out, or "count" to count one that is ignored or out of time',
      ).choices([...verdicts, 'lift', 'ignore', 'count']),
    )
    .requiredOption('--reason <text>', 'for the audit log')
    .option('--points <points>', 'before weighting (default: 100 for AC, else 0)', decimalNumber(0, 1_000_000))
    .action(opening(overrule)),
];
