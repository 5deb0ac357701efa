import type { Command } from 'commander';
import { formatBytes } from '../../../src-shared/format.ts';
import { restoreBackup, withContest } from '../../contest/index.ts';
import { backUp, contestPath, listBackups, readAudit } from '../../store/index.ts';
import { jsonOption } from '../options.ts';
import { formatTable, localTime, report } from '../output.ts';
import { onContest } from './options.ts';

export function auditCommand(contest: Command): void {
  onContest(contest, 'audit', 'print the log of all that was done to the contest')
    .option(...jsonOption)
    .action(async (file: string, flags: { json?: boolean }) => {
      const entries = await withContest(file, ({ database }) => readAudit(database).rows.reverse());
      const rows = entries.map(({ at, action, text }) => [localTime(at), action, text]);
      report(flags, { entries }, () => formatTable(['when', 'action', 'what'], rows));
    });
}

export function backupCommand(contest: Command): void {
  onContest(contest, 'backup', 'make a backup now, besides the automatic ones')
    .option(...jsonOption)
    .action(async (file: string, flags: { json?: boolean }) => {
      const backup = await withContest(file, (open) => backUp(open.file, 'manual'));
      report(flags, backup, ({ id, bytes }) => `Made the backup ${id} (${formatBytes(bytes)}).`);
    });
}

export function restoreCommand(contest: Command): void {
  onContest(contest, 'restore', "list a contest's backups, or restore one as a new file")
    .argument('[backup]', 'its name in the list')
    .option('--to <file>', "the new file (default: beside the contest's)")
    .option(...jsonOption)
    .action(async (file: string, backup: string | undefined, flags: { to?: string; json?: boolean }) => {
      if (backup !== undefined) {
        return report(flags, { file: restoreBackup(file, backup, flags.to) }, (made) => `Restored as ${made.file}.`);
      }
      const backups = listBackups(contestPath(file));
      const rows = backups.map(({ id, at, bytes }) => [id, localTime(at), formatBytes(bytes)]);
      report(flags, { backups }, () =>
        rows.length > 0 ? formatTable(['backup', 'made', '>size'], rows) : `${file} has no backups.`,
      );
    });
}
