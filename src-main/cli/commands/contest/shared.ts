import type { QueueState } from '../../../../src-shared/contract/contest-types.ts';
import { counted, formatNumber, formatPoints } from '../../../../src-shared/format.ts';
import type { Standings } from '../../../../src-shared/standings/table.ts';
import { cellText, rankText } from '../../../../src-shared/standings/text.ts';
import { escapeControls } from '../../../../src-shared/text.ts';
import type { Contest } from '../../../contest/index.ts';
import type { Executor, ExecutorOptions } from '../../../executor/index.ts';
import { formatTable, print, printJson, showProgress, warn } from '../../output.ts';

/** Opens a contest for as long as the work takes. */
export async function withContest<Result>(file: string, work: (contest: Contest) => Result): Promise<Awaited<Result>> {
  return (await import('../../../contest/contest.ts')).withContest(file, work);
}

export async function withExecutor<Result>(
  options: ExecutorOptions,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const executor = (await import('../../../executor/create-executor.ts')).createExecutor(options);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

/** Aborts at the first Ctrl-C or request to end, so that the contest is closed cleanly. A second one ends at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => controller.abort(signal));
  return controller.signal;
}

function progressText({ runsDone, runsTotal, waiting }: QueueState): string {
  return `${formatNumber(runsDone)} of ${counted(runsTotal, 'run')} played, ${counted(waiting, 'submission')} to go`;
}

/** Judges all that waits, with a line of progress. Returns false if the user interrupted it. */
export async function judgeWithProgress(contest: Contest, options: ExecutorOptions): Promise<boolean> {
  const { judgeAll } = await import('../../../contest/judging/scheduler.ts');
  const { isolation } = await import('../../../judge/isolation.ts');
  const { notice } = await isolation();
  if (notice && !options.redis) warn(notice);
  const signal = interruption();
  const onProgress = process.stderr.isTTY ? (state: QueueState): void => showProgress(progressText(state)) : undefined;
  await withExecutor(options, (executor) => judgeAll(contest, executor, { onProgress, signal })).finally(() =>
    showProgress(''),
  );
  if (signal.aborted) process.exitCode = signal.reason === 'SIGINT' ? 130 : 143;
  return !signal.aborted;
}

/** One JSON document with `--json`, and else the text. */
export function report<Value>(options: { json?: boolean }, value: Value, text: (value: Value) => string): void {
  if (options.json) printJson(value);
  else print(text(value));
}

export const localTime = (moment: number): string => new Date(moment).toLocaleString('sv');

export function standingsText({ rule, problems, rows }: Standings): string {
  const icpc = rule === 'icpc';
  return formatTable(
    [
      '>rank',
      'team',
      ...(icpc ? ['>solved', '>penalty'] : ['>score']),
      ...problems.map(({ id, label }) => `>${escapeControls(label ?? id)}`),
    ],
    rows.map((row) => [
      ...[rankText(row), row.team, formatPoints(row.score), ...(icpc ? [String(row.penalty)] : [])],
      ...row.cells.map((cell) => cellText(cell, rule) || '·'),
    ]),
  );
}
