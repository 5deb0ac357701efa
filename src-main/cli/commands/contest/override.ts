import { Argument, type Command } from 'commander';
import { UserError } from '../../../../src-shared/errors.ts';
import { type Verdict, verdicts } from '../../../../src-shared/run.ts';
import { decimalNumber, jsonOption } from '../../options.ts';
import { idNumber, onContest } from './options.ts';
import { report, withContest } from './shared.ts';
import { submissionsText } from './submissions.ts';

type Ruling = Verdict | 'lift' | 'ignore' | 'count';

async function run(
  file: string,
  submission: number,
  ruling: Ruling,
  { points, reason, json }: { points?: number; reason: string; json?: boolean },
): Promise<void> {
  const { ignoreSubmission, overrideResult } = await import('../../../contest/submissions/rulings.ts');
  const { submissionSummary } = await import('../../../contest/submissions/submissions.ts');
  if (points !== undefined && ['lift', 'ignore', 'count'].includes(ruling))
    throw new UserError('--points goes with a verdict.');
  await withContest(file, (open) => {
    if (ruling === 'ignore' || ruling === 'count')
      ignoreSubmission(open.database, { submission, ignored: ruling === 'ignore', reason });
    else overrideResult(open.database, { submission, verdict: ruling === 'lift' ? null : ruling, points, reason });
    report({ json }, submissionSummary(open, submission), (summary) => submissionsText([summary]));
  });
}

export function overrideCommand(contest: Command): void {
  const ruling = new Argument(
    '<ruling>',
    'a verdict, "lift" to undo that, "ignore" to leave it out, or "count" to undo that',
  );
  onContest(contest, 'override', "set a submission's result by hand")
    .argument('<submission>', 'its id', idNumber)
    .addArgument(ruling.choices([...verdicts, 'lift', 'ignore', 'count']))
    .requiredOption('--reason <text>', 'for the audit log')
    .option('--points <points>', 'before weighting (default: 100 for AC, else 0)', decimalNumber(0, 1_000_000))
    .option(...jsonOption)
    .action(run);
}
