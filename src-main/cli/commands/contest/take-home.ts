import type { Command } from 'commander';
import { counted } from '../../../../src-shared/format.ts';
import { jsonOption } from '../../options.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

export function takeHomeCommand(contest: Command): void {
  onContest(contest, 'take-home', "write an offline page of each team's own results and replays")
    .argument('<dir>', 'the folder for <team>.html')
    .option('--team <team>', 'only this one, by name or id')
    .option(...jsonOption)
    .action(async (file: string, folder: string, flags: { team?: string; json?: boolean }) => {
      const { writeTakeHomePages } = await import('../../../contest/results/take-home.ts');
      const { findTeamByNameOrId } = await import('../../../contest/find.ts');
      const pages = await withContest(file, (open) => {
        const team = flags.team === undefined ? undefined : findTeamByNameOrId(open.database, flags.team).id;
        return writeTakeHomePages(open, folder, team);
      });
      report(flags, { pages }, () => `Wrote ${counted(pages.length, 'page')} to ${folder}.`);
    });
}
