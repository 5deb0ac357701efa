import { Option, type Command } from 'commander';
import { metrics } from '../../../src-shared/compare/types.ts';
import { maxTests, usualBudget } from '../../../src-shared/contract/compare.ts';
import type { CompareOptions } from '../compare-request.ts';
import {
  collect,
  jobsOption,
  jsonOption,
  memoryLimitOption,
  portableOption,
  redisOption,
  timeLimitOption,
  wholeNumber,
} from '../options.ts';

export function compareCommand(program: Command): void {
  program
    .command('compare')
    .description('play programs on the same tests, and tell which is better')
    .argument('<problem>', "a game's name, or a problem package")
    .argument('<programs...>', 'paths, bundled solvers (ref:best), or earlier builds (build:12)')
    .option('--runs <n>', 'play this many tests, and do not stop early', wholeNumber(1, maxTests))
    .option('--max-runs <n>', 'without --runs, give up after this many tests', wholeNumber(1, maxTests), usualBudget)
    .option('--test <path>', 'a test file or a folder of them, in place of generated tests; repeatable', collect)
    .option('--seed <seed>', 'the seed of the generated tests')
    .option(
      '--param <name=value>',
      "fix a generator's parameter (n=101), or draw it from a range (k=2..10); repeatable",
      collect,
    )
    .option('--args <[i=]words>', 'arguments for the i-th program, or for all; repeatable', collect)
    .option('--flags <[i=]words>', 'compiler flags for the i-th program, or for all; repeatable', collect)
    .option('--name <i=name>', 'what to call the i-th program; repeatable', collect)
    .addOption(new Option('--metric <metric>', 'what to compare').choices(metrics).default('cost'))
    .option(...timeLimitOption)
    .option(...memoryLimitOption)
    .option(...jobsOption)
    .option(...redisOption)
    .option(...portableOption)
    .option('--no-cache', 'play every run afresh, for programs that are not deterministic')
    .option('--watch', 'play again whenever a program changes, against its build before')
    .option('--fail-if-worse', 'exit with status 1 if the last program is worse than the first')
    .option(...jsonOption)
    .addOption(new Option('--csv', 'print every run as CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print the report as Markdown').conflicts('json'))
    .action(async (problem: string, programs: string[], options: CompareOptions) => {
      const { runCompare } = await import('../compare.ts');
      process.exitCode = await runCompare(problem, programs, options);
    });
}
