import type { Command } from 'commander';
import { UserError } from '../../../../src-shared/errors.ts';
import { collect, decimalNumber, jsonOption } from '../../options.ts';
import { warn } from '../../output.ts';
import { actionArgument, onContest, type ProblemFlags, problemOptionsFrom, withProblemFlags } from './options.ts';
import { problemsText } from './settings.ts';
import { report, withContest, withExecutor } from './shared.ts';

type Action = 'add' | 'set' | 'remove';

async function run(
  file: string,
  action: Action | undefined,
  problem: string | undefined,
  flags: ProblemFlags & { json?: boolean },
): Promise<void> {
  const problems = await import('../../../contest/setup/problems.ts');
  const { overview } = await import('../../../contest/overview.ts');
  const options = problemOptionsFrom(flags);
  if (problem === undefined && (action || Object.values(options).some((value) => value !== undefined))) {
    throw new UserError(
      'Say what to do and to which problem, as in: tiltyard contest problem FILE set maze --weight 2',
    );
  }
  await withContest(file, async (open) => {
    if (problem !== undefined && action === 'add') {
      const opened = await withExecutor({}, (executor) => problems.prepareProblem({ problem, ...options }, executor));
      opened.problem.warnings.forEach(warn);
      problems.addProblem(open.database, opened);
    }
    if (problem !== undefined && action === 'set') problems.updateProblem(open.database, problem, options);
    if (problem !== undefined && action === 'remove') problems.removeProblem(open.database, problem);
    const all = overview(open);
    report(flags, { problems: all.problems }, () => problemsText(all));
    if (all.problems.some(({ stale }) => stale > 0))
      warn('Some results are stale: tiltyard contest rejudge FILE --stale');
  });
}

export function problemCommand(contest: Command): void {
  const command = onContest(contest, 'problem', 'list the problems, or add, change or remove one')
    .addArgument(actionArgument(['add', 'set', 'remove']))
    .argument('[problem]')
    .option('--weight <weight>', 'what its points are multiplied by (default: 1)', decimalNumber(0, 1_000_000))
    .option('--test <path>', 'your own test file or folder, in place of generated ones; may be repeated', collect);
  withProblemFlags(command)
    .option(...jsonOption)
    .action(run);
}
