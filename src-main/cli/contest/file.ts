import { formatBytes } from '../../../src-shared/format.ts';
import { restoreBackup, withContest } from '../../contest/index.ts';
import { backUp, contestPath, listBackups, readAudit } from '../../store/index.ts';
import { formatTable, localTime, report } from '../output.ts';
import { type Json, subcommand } from './options.ts';

export const fileCommands = [
  subcommand('audit', 'print the log of all that was done to the contest').action(async (file: string, flags: Json) => {
    const entries = await withContest(file, ({ database }) => readAudit(database).rows.reverse());
    const rows = entries.map(({ at, action, text }) => [localTime(at), action, text]);
    report(flags, { entries }, () => formatTable(['when', 'action', 'what'], rows));
  }),

  subcommand('backup', 'make a backup now, besides the automatic ones').action(async (file: string, flags: Json) => {
    const backup = await withContest(file, (open) => backUp(open.file, 'manual'));
    report(flags, backup, ({ id, bytes }) => `Made the backup ${id} (${formatBytes(bytes)}).`);
  }),

  subcommand('restore', "list a contest's backups, or restore one as a new file")
    .argument('[backup]', 'its name in the list')
    .option('--to <file>', "the new file (default: beside the contest's)")
    .action(async (file: string, backup: string | undefined, flags: { to?: string; json?: boolean }) => {
      if (backup !== undefined) {
        return report(flags, { file: restoreBackup(file, backup, flags.to) }, (made) => `Restored as ${made.file}.`);
      }
      const backups = listBackups(contestPath(file));
      const rows = backups.map(({ id, at, bytes }) => [id, localTime(at), formatBytes(bytes)]);
      report(flags, { backups }, () =>
        rows.length > 0 ? formatTable(['backup', 'made', '>size'], rows) : `${file} has no backups.`,
      );
    }),
];
