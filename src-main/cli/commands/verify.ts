import type { Command } from 'commander';
import { jobsOption, jsonOption, portableOption } from '../options.ts';
import type { VerifyFlags } from '../verify.ts';

export function verifyCommand(program: Command): void {
  program
    .command('verify')
    .description("check that each of a package's example submissions gets its expected verdict")
    .argument('<package>', 'a problem package: a folder or a zip')
    .option(...jobsOption)
    .option(...portableOption)
    .option(...jsonOption)
    .action(async (path: string, flags: VerifyFlags) => {
      const { verifyPackage } = await import('../verify.ts');
      process.exitCode = await verifyPackage(path, flags);
    });
}
