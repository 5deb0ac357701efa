import type { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Contest, createDemo, standingsJson, standingsOf, submissionDetail, submissionList } from '../contest/index.ts';
import { judgeWithProgress } from './contest/judging.ts';
import { standingsText } from './contest/results.ts';
import { jobsOption, jsonOption } from './options.ts';
import { Exit, report, warn } from './output.ts';

type Flags = { keep?: string; jobs?: number; json?: boolean };

async function play(file: string, flags: Flags): Promise<void> {
  const contest = new Contest(createDemo(file), { backups: false });
  try {
    if (!(await judgeWithProgress(contest, flags))) return;
    const standings = standingsOf(contest);
    report(flags, standingsJson(standings), () => standingsText(standings));
    const [fault] = submissionList(contest, { verdict: 'JE' }).rows;
    if (!fault) return;
    warn(`The judge failed: ${submissionDetail(contest, fault.id).message}`);
    process.exitCode = Exit.judgeFault;
  } finally {
    await contest.close();
  }
}

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('play a short tournament among the bundled solvers, and print its standings')
    .option('--keep <file>', 'keep it as a contest, with its replays')
    .option(...jobsOption)
    .option(...jsonOption)
    .action(async (flags: Flags) => {
      const folder = mkdtempSync(join(tmpdir(), 'tiltyard-demo-'));
      await play(flags.keep ?? join(folder, 'demo.tiltyard'), flags).finally(() =>
        rmSync(folder, { recursive: true, force: true }),
      );
    });
}
