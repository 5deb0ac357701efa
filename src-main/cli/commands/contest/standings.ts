import { type Command, Option } from 'commander';
import type { ResultFormat } from '../../../../src-shared/contract/contest-results.ts';
import { formatContestTime } from '../../../../src-shared/standings/clock.ts';
import { print, warn } from '../../output.ts';
import { onContest, type ViewFlags, withViewFlags } from './options.ts';
import { standingsText, withContest } from './shared.ts';

type Flags = ViewFlags & { hidden?: boolean } & Partial<Record<ResultFormat, boolean>>;

async function run(file: string, flags: Flags): Promise<void> {
  const { renderResults } = await import('../../../contest/results/results.ts');
  const { standingsOf } = await import('../../../contest/results/standings.ts');
  const format = (['json', 'csv', 'html'] as const).find((name) => flags[name]);
  await withContest(file, (open) => {
    if (format) {
      const document = renderResults(open, format, flags);
      // A file gets every name as it is. A terminal must not be steered by one.
      return process.stdout.isTTY ? print(document.trimEnd()) : void process.stdout.write(document);
    }
    const standings = standingsOf(open, flags);
    print(standingsText(standings));
    if (standings.frozenFrom !== null) warn(`Results from ${formatContestTime(standings.frozenFrom)} on are frozen.`);
  });
}

export function standingsCommand(contest: Command): void {
  withViewFlags(onContest(contest, 'standings', "print the standings, by default in the jury's view"))
    .addOption(new Option('--hidden', 'list hidden teams too').conflicts('public'))
    .addOption(new Option('--json', 'as one JSON document').conflicts(['csv', 'html']))
    .addOption(new Option('--csv', 'as CSV').conflicts('html'))
    .option('--html', 'as a self-contained page, which also prints well')
    .action(run);
}
