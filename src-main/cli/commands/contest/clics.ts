import type { Command } from 'commander';
import { counted } from '../../../../src-shared/format.ts';
import { jsonOption } from '../../options.ts';
import { warn } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

const contents = ({ teams, submissions }: { teams: number; submissions: number }): string =>
  `${counted(teams, 'team')} and ${counted(submissions, 'submission')}`;

export function importCommand(contest: Command): void {
  onContest(contest, 'import', 'make a new contest from a CLICS package or event feed')
    .argument('<source>', "a contest package's folder or zip, or an event feed")
    .option(...jsonOption)
    .action(async (file: string, source: string, flags: { json?: boolean }) => {
      const imported = await (await import('../../../clics/import.ts')).importContest(file, source);
      imported.warnings.forEach(warn);
      report(
        flags,
        imported,
        () => `Imported ${counted(imported.problems, 'problem')}, ${contents(imported)} into ${file}.`,
      );
    });
}

export function exportCommand(contest: Command): void {
  onContest(contest, 'export', 'write a CLICS package, with the event feed that the ICPC resolver reads')
    .argument('<dir>', 'the folder for it')
    .option(...jsonOption)
    .action(async (file: string, folder: string, flags: { json?: boolean }) => {
      const { exportContest } = await import('../../../clics/export.ts');
      const exported = await withContest(file, (open) => exportContest(open, folder));
      exported.warnings.forEach(warn);
      report(flags, exported, () => `Exported ${contents(exported)} to ${folder}.`);
    });
}
