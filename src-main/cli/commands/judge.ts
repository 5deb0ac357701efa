import type { Command } from 'commander';
import { collect, jobsOption, jsonOption, memoryLimitOption, portableOption, timeLimitOption } from '../options.ts';
import type { JudgeOptions } from '../judge.ts';

export function judgeCommand(program: Command): void {
  program
    .command('judge')
    .description('judge one program')
    .argument('<problem>', "a game's name, or a problem package")
    .argument('<program>', 'an executable, a source file, a folder of sources, or a bundled solver such as ref:simple')
    .option('--test <path>', 'a test file or a folder of them, in place of the standard tests; repeatable', collect)
    .option('--seed <seed>', 'the seed of the standard tests')
    .option(...timeLimitOption)
    .option(...memoryLimitOption)
    .option(...jobsOption)
    .option('--replays <dir>', 'write <test>.replay for each test into this folder')
    .option(...portableOption)
    .option(...jsonOption)
    .action(async (problem: string, path: string, options: JudgeOptions) => {
      const { judge } = await import('../judge.ts');
      process.exitCode = await judge(problem, path, options);
    });
}
