import type { Command } from 'commander';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest } from './options.ts';
import { localTime, report, withContest } from './shared.ts';

export function auditCommand(contest: Command): void {
  onContest(contest, 'audit', 'print the log of all that was done to the contest')
    .option(...jsonOption)
    .action(async (file: string, flags: { json?: boolean }) => {
      const { readAudit } = await import('../../../store/audit.ts');
      const entries = await withContest(file, ({ database }) => readAudit(database).rows.reverse());
      const rows = entries.map(({ at, action, text }) => [localTime(at), action, text]);
      report(flags, { entries }, () => formatTable(['when', 'action', 'what'], rows));
    });
}
