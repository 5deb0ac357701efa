import type { Command } from 'commander';
import { formatBytes } from '../../../../src-shared/format.ts';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest } from './options.ts';
import { localTime, report, withContest } from './shared.ts';

export function backupCommand(contest: Command): void {
  onContest(contest, 'backup', 'make a backup now, besides the automatic ones')
    .option(...jsonOption)
    .action(async (file: string, flags: { json?: boolean }) => {
      const { backUp } = await import('../../../store/backups.ts');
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
      const { restoreBackup } = await import('../../../contest/backups.ts');
      const { listBackups } = await import('../../../store/backups.ts');
      const { contestPath } = await import('../../../store/file.ts');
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
