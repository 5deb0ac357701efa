import type { Command } from 'commander';
import type { RosterPreview } from '../../../../src-shared/contract/contest-teams.ts';
import { counted } from '../../../../src-shared/format.ts';
import { jsonOption } from '../../options.ts';
import { formatTable, warn } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

interface Flags {
  preview?: boolean;
  column?: string;
  encoding?: string;
  json?: boolean;
}

function rosterText({ rows }: RosterPreview, preview: boolean): string {
  const count = (action: string): number => rows.filter((row) => row.action === action).length;
  const summary = `${counted(count('new'), 'team')}; ${count('known')} known already, ${count('skipped')} skipped.`;
  if (!preview) return `Added ${summary}`;
  const cells = rows.map((row) => [row.action, row.name, row.id ?? '', row.organisation, row.groups.join(', ')]);
  return `${formatTable(['', 'team', 'id', 'organisation', 'groups'], cells)}\nWould add ${summary}`;
}

export function rosterCommand(contest: Command): void {
  onContest(contest, 'roster', 'add teams from a table that has a column "name" or "team"')
    .argument('<table>', 'a CSV, TSV or xlsx file')
    .option('--preview', 'show what would be added, and change nothing')
    .option('--column <title>', 'the column that holds the names')
    .option('--encoding <name>', "a text file's encoding, such as windows-1250 (default: found from the file)")
    .option(...jsonOption)
    .action(async (file: string, path: string, { preview = false, column, encoding, json }: Flags) => {
      const { importRoster, previewRoster } = await import('../../../contest/roster/roster.ts');
      const read = preview ? previewRoster : importRoster;
      const roster = await withContest(file, ({ database }) => read(database, { source: { path }, column, encoding }));
      roster.warnings.forEach(warn);
      for (const { line, name, note } of roster.rows) if (note) warn(`Line ${line}${name && `, "${name}"`}: ${note}`);
      report({ json }, roster, () => rosterText(roster, preview));
    });
}
