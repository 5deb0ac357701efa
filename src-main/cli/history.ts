import type { Command } from 'commander';
import { buildReport } from '../../src-shared/compare/report.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { historyFigures } from '../../src-shared/history/table.ts';
import type { History, HistoryView } from '../../src-shared/history/types.ts';
import * as history from '../compare/index.ts';
import { textReport } from './compare.ts';
import { type Json, jsonOption, wholeNumber } from './options.ts';
import { formatTable, localTime, report, warn } from './output.ts';

function historyText(ranked: History): string {
  if (ranked.versions.length === 0)
    return 'No run of this problem is kept yet. "judge" and "compare" keep each, but no game between programs.';
  const { titles, rows } = historyFigures(ranked);
  const table = formatTable(
    ['>rank', '>version', 'program', ...titles, 'played', 'commit', 'note'],
    ranked.versions.map(({ rank, id, label, savedAt, commit, note }, place) => [
      String(rank ?? '-'),
      String(id),
      label,
      ...rows[place],
      localTime(savedAt).slice(0, 16),
      commit?.slice(0, 8) ?? '',
      note,
    ]),
  );
  const splits = ranked.figures.length > 0 && ranked.bands.length === 0;
  return splits ? `${table}\n\n--by splits it by ${ranked.figures.join(', ')}.` : table;
}

function list(problem: string | undefined, options: HistoryView & Json): void {
  if (problem === undefined) {
    return report(options, { problems: history.historyPlaces() }, ({ problems }) =>
      formatTable(
        ['problem', '>versions'],
        problems.map(({ place, versions }) => [place, formatNumber(versions)]),
      ),
    );
  }
  const ranked = history.historyOf(problem, options);
  report(options, ranked, historyText);
  ranked.warnings.forEach(warn);
}

export function historyCommand(program: Command): void {
  const parent = program.command('history').description('the earlier runs of judge and compare, ranked');
  const command = (usage: string, description: string, isDefault = false): Command =>
    parent
      .command(usage, { isDefault })
      .description(description)
      .option(...jsonOption);

  command('list [problem]', 'rank its versions against the best result on each test, or list the problems', true)
    .option('--by <name>', "split by a test's parameter, or by a [DATA] name")
    .option('--on <version>', 'count only the tests that this version played', wholeNumber(1, 2 ** 31))
    .option('--all', "also rank those from before the problem's own programs changed")
    .action(list);
  command('best <problem>', 'the best result on each test').action((problem: string, options: Json) =>
    report(options, { best: history.historyOf(problem).best }, ({ best }) =>
      formatTable(
        ['test', '>best', '>version'],
        best.map(({ test, cost, version }) => [test, cost === null ? 'AC' : formatNumber(cost, 6), String(version)]),
      ),
    ),
  );
  command('compare <old> <new>', 'compare two versions on the tests that both have played').action(
    (a: string, b: string, options: Json) => {
      const comparison = history.compareVersions(a, b);
      comparison.setup.warnings.forEach(warn);
      report(options, buildReport(comparison), textReport);
    },
  );
  command('note <version> <text>', "change a version's note").action((version: string, note: string, options: Json) => {
    history.noteVersion(version, note);
    report(options, { note }, () => 'The note is saved.');
  });
  command('source <version> <dir>', 'write its source into a new folder').action(
    (version: string, dir: string, options: Json) =>
      report(
        options,
        { files: history.saveSource(version, dir) },
        ({ files }) => `Wrote ${files.join(', ')} into ${dir}.`,
      ),
  );
  command('remove <versions...>', 'delete versions, with their runs and sources').action(
    (versions: string[], options: Json) =>
      report(options, { removed: history.removeVersions(versions) }, ({ removed }) => `Removed ${removed.join(', ')}.`),
  );
}
