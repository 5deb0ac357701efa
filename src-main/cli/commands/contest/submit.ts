import type { Command } from 'commander';
import { escapeControls } from '../../../../src-shared/text.ts';
import { jsonOption } from '../../options.ts';
import { warn } from '../../output.ts';
import { moment, onContest } from './options.ts';
import { report, withContest } from './shared.ts';

export function submitCommand(contest: Command): void {
  onContest(contest, 'submit', 'store a submission, adding the team if it is new; "contest judge" judges it')
    .argument('<team>', "the team's name")
    .argument('<problem>')
    .argument('<program>', 'an executable, a source file, a folder of sources, or a bundled solver such as ref:best')
    .option('--at <time>', 'when it counts as made (default: now)', moment)
    .option(...jsonOption)
    .action(
      async (file: string, team: string, problem: string, program: string, flags: { at?: number; json?: boolean }) => {
        const { submit } = await import('../../../contest/submissions/submit.ts');
        const { submissionSummary } = await import('../../../contest/submissions/submissions.ts');
        await withContest(file, (open) => {
          const stored = submissionSummary(open, submit(open.database, { team, problem, program, at: flags.at }));
          report(flags, stored, ({ id }) =>
            escapeControls(`Stored submission ${id}: ${stored.program} by ${stored.teamName} for ${stored.problem}.`),
          );
          if (!stored.counts)
            warn(
              `It is ${stored.time < 0 ? 'before the start' : 'after the end'}, so it will be judged but not ranked.`,
            );
        });
      },
    );
}
