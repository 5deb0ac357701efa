import type { Command } from 'commander';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SubmissionDetail } from '../../../../src-shared/contract/contest-types.ts';
import { formatBytes, formatMs, formatNumber, formatPoints } from '../../../../src-shared/format.ts';
import type { Contest } from '../../../contest/index.ts';
import { safeFileName, withUserPath, writeWhole } from '../../../platform/index.ts';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { idNumber, onContest } from './options.ts';
import { report, withContest } from './shared.ts';
import { submissionsText } from './submissions.ts';

function detailText(detail: SubmissionDetail): string {
  const tests = detail.tests.map(({ name, run }) => {
    if (!run) return [name, '', '', '', '', ''];
    const cost = run.cost === null ? '' : formatNumber(run.cost, 6);
    return [name, run.verdict, cost, formatPoints(run.points), formatMs(run.cpuMs), formatBytes(run.memoryKb * 1024)];
  });
  const judgements = detail.judgements.map(
    ({ id, verdict, state, current }) => `${id} ${verdict ?? state}${current ? ' (in force)' : ''}`,
  );
  return [
    submissionsText([detail]),
    detail.override && `Overridden: ${detail.override.reason}`,
    detail.sameAs.map(({ submission, teamName }) => `Identical to submission ${submission} by ${teamName}.`).join('\n'),
    detail.tests.some(({ run }) => run) &&
      formatTable(['test', 'verdict', '>cost', '>points', '>CPU', '>memory'], tests),
    detail.message,
    judgements.length > 1 && `Judgements: ${judgements.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function writeReplays(contest: Contest, { tests }: SubmissionDetail, folder: string): Promise<void> {
  const { replayOf } = await import('../../../contest/submissions/runs.ts');
  withUserPath(folder, 'write', () => mkdirSync(folder, { recursive: true }));
  for (const { name, run } of tests) {
    if (run?.hasReplay) writeWhole(join(folder, `${safeFileName(name)}.replay`), replayOf(contest, run.id));
  }
}

export function submissionCommand(contest: Command): void {
  onContest(contest, 'submission', "show one submission's tests")
    .argument('<submission>', 'its id', idNumber)
    .option('--judgement <id>', 'an earlier judgement of it', idNumber)
    .option('--replays <dir>', 'write <test>.replay for each run')
    .option(...jsonOption)
    .action(async (file: string, id: number, flags: { judgement?: number; replays?: string; json?: boolean }) => {
      const { submissionDetail } = await import('../../../contest/submissions/submissions.ts');
      await withContest(file, async (open) => {
        const detail = submissionDetail(open, id, flags.judgement);
        if (flags.replays !== undefined) await writeReplays(open, detail, flags.replays);
        report(flags, detail, detailText);
      });
    });
}
