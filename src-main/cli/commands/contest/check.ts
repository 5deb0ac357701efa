import type { Command } from 'commander';
import { formatMs } from '../../../../src-shared/format.ts';
import { jobsOption, jsonOption } from '../../options.ts';
import { Exit, formatTable, showProgress, warn } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest, withExecutor } from './shared.ts';

async function run(file: string, flags: { jobs?: number; json?: boolean }): Promise<void> {
  const { estimateContest } = await import('../../../contest/setup/estimate.ts');
  const { checkLanguages } = await import('../../../doctor/languages.ts');
  await withContest(file, async (open) => {
    const allowed = open.read(({ settings }) => settings.languages);
    showProgress('Trying the languages');
    const languages = await checkLanguages(allowed ?? undefined);
    showProgress('Timing a bundled solver');
    const estimates = await withExecutor(flags, (executor) => estimateContest(open.database, executor));
    showProgress('');
    const times = estimates.map(({ problem, tests, typicalMs, slowestMs }) => [
      problem,
      String(tests),
      typicalMs === null ? '' : formatMs(typicalMs),
      formatMs(slowestMs),
    ]);
    report(flags, { languages, estimates }, () =>
      [
        formatTable(
          ['language', '', 'version'],
          languages.map(({ name, status, version }) => [name, status, version ?? '']),
        ),
        formatTable(['problem', '>tests', '>a submission takes', '>one that times out'], times),
      ].join('\n\n'),
    );
    // Where all are allowed, one that is simply not installed is no surprise.
    const broken = languages.filter(({ status }) => status === 'fails' || (allowed && status === 'absent'));
    for (const { name, detail, advice } of broken) warn(`${name}: ${detail} ${advice}`);
    if (broken.length > 0) process.exitCode = Exit.wanting;
  });
}

export function checkCommand(contest: Command): void {
  onContest(contest, 'check', 'try the allowed languages on this machine, and estimate the time to judge a submission')
    .option(...jobsOption)
    .option(...jsonOption)
    .action(run);
}
