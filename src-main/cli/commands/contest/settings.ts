import type { Command } from 'commander';
import type { Overview } from '../../../../src-shared/contract/contest-types.ts';
import { counted, formatBytes, formatMs, formatNumber } from '../../../../src-shared/format.ts';
import { escapeControls } from '../../../../src-shared/text.ts';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { clockText } from './clock.ts';
import { onContest, type SettingsFlags, settingsFrom, withSettingsFlags } from './options.ts';
import { report, withContest } from './shared.ts';

export function problemsText({ problems }: Overview): string {
  return formatTable(
    ['problem', '>weight', '>tests', 'from', '>CPU', '>memory', '>stale'],
    problems.map(({ id, weight, tests, source, limits, stale }) => [
      ...[id, String(weight), String(tests.length), source ?? ''],
      ...(limits ? [formatMs(limits.cpuMs), `${formatNumber(limits.memoryMb)} MB`] : ['', '']),
      String(stale),
    ]),
  );
}

function overviewText(overview: Overview): string {
  const { name, rule, counting, penaltyMinutes, clock, languages, replayBudgetMb } = overview.settings;
  return [
    escapeControls(name),
    `Rule: ${rule}, ${rule === 'icpc' ? `${penaltyMinutes} minutes a rejection` : `the ${counting} submission counts`}`,
    `Clock: ${clockText(clock)}`,
    `Languages: ${languages?.join(', ') ?? 'all'}`,
    `Replays: ${formatBytes(overview.replayBytes)} of ${formatNumber(replayBudgetMb, 2)} MB`,
    `${counted(overview.teams.length, 'team')}, ${counted(overview.submissions, 'submission')}, ${overview.queue.waiting} waiting`,
    '',
    problemsText(overview),
  ].join('\n');
}

export function settingsCommand(contest: Command): void {
  withSettingsFlags(onContest(contest, 'settings', "show a contest's settings, after changing any that are given"))
    .option(...jsonOption)
    .action(async (file: string, flags: SettingsFlags & { json?: boolean }) => {
      const { updateSettings } = await import('../../../contest/setup/settings.ts');
      const { overview } = await import('../../../contest/overview.ts');
      const change = settingsFrom(flags);
      await withContest(file, (open) => {
        if (Object.values(change).some((value) => value !== undefined)) updateSettings(open.database, change);
        report(flags, overview(open), overviewText);
      });
    });
}
