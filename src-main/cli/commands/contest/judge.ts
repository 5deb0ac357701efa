import type { Command } from 'commander';
import { counted } from '../../../../src-shared/format.ts';
import type { ExecutorOptions } from '../../../executor/index.ts';
import { jobsOption, jsonOption, redisOption } from '../../options.ts';
import { Exit, warn } from '../../output.ts';
import { onContest } from './options.ts';
import { judgeWithProgress, report, withContest } from './shared.ts';

async function run(file: string, flags: ExecutorOptions & { json?: boolean }): Promise<void> {
  const { submissionDetail, submissionList } = await import('../../../contest/submissions/submissions.ts');
  const { queueState } = await import('../../../contest/judging/queue.ts');
  await withContest(file, async (open) => {
    const judged = queueState(open).waiting;
    const waited = new Set(submissionList(open, { only: 'waiting' }).rows.map(({ id }) => id));
    if (!(await judgeWithProgress(open, flags))) return;
    const faults = submissionList(open, { verdict: 'JE' }).rows.filter(({ id }) => waited.has(id));
    for (const { id } of faults) warn(`Submission ${id} met a judge error. ${submissionDetail(open, id).message}`);
    if (faults.length > 0) {
      warn('These stay pending, and cost their teams nothing. Mend the cause, then use "tiltyard contest rejudge".');
      process.exitCode = Exit.judgeFault;
    }
    report(flags, { judged, judgeErrors: faults.length }, () => `Judged ${counted(judged, 'submission')}.`);
  });
}

export function judgeCommand(contest: Command): void {
  onContest(contest, 'judge', 'judge all that waits, then exit')
    .option(...jobsOption)
    .option(...redisOption)
    .option(...jsonOption)
    .action(run);
}
