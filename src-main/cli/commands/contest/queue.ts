import type { Command } from 'commander';
import { UserError } from '../../../../src-shared/errors.ts';
import { counted } from '../../../../src-shared/format.ts';
import { jsonOption } from '../../options.ts';
import { actionArgument, idNumber, onContest } from './options.ts';
import { report, withContest } from './shared.ts';

export function queueCommand(contest: Command): void {
  onContest(contest, 'queue', 'show the queue, or pause, resume or cancel judging in every process')
    .addArgument(actionArgument(['pause', 'resume', 'cancel']))
    .argument('[submission]', 'the one to cancel (default: all that wait)', idNumber)
    .option(...jsonOption)
    .action(
      async (file: string, action: string | undefined, submission: number | undefined, flags: { json?: boolean }) => {
        const { cancelJudging, pauseQueue, queueState } = await import('../../../contest/judging/queue.ts');
        if (submission !== undefined && action !== 'cancel') throw new UserError('Only "cancel" takes a submission.');
        await withContest(file, (open) => {
          if (action === 'cancel') cancelJudging(open.database, submission);
          else if (action) pauseQueue(open.database, action === 'pause');
          report(flags, queueState(open), ({ state, waiting, runsTotal, active }) => {
            const left = `${counted(waiting, 'submission')} to judge, in ${counted(runsTotal, 'run')}`;
            return `${state === 'paused' ? 'Paused: ' : ''}${left}; ${active.length} under way.`;
          });
        });
      },
    );
}
