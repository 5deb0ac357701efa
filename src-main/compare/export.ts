import { botLabels } from '../../src-shared/compare/match-report.ts';
import { progressSentence, type Report } from '../../src-shared/compare/report.ts';
import { entryTable, failureLines, pairTable, rankingTable, type TextTable } from '../../src-shared/compare/tables.ts';
import { escapeControls } from '../../src-shared/text.ts';
import { csvText } from '../platform/index.ts';

/** Text that Markdown shows as it is. */
const literal = (text: string): string =>
  escapeControls(text)
    .replace(/[\\`*_[\]<>|~&#!$@]/g, '\\$&')
    .replace(/^(\d*)([-+=.)])(?=\s)/, '$1\\$2');

/** The lines after the first, such as a compiler's, go into a block of code, where they keep their columns. */
function markdownFailure(text: string): string[] {
  const [first, ...rest] = text.trimEnd().split('\n');
  const block = rest.map((line) => `    ${escapeControls(line)}`).join('\n');
  return block ? [literal(first), block] : [literal(first)];
}

function markdownTable({ titles, rows }: TextTable): string {
  const rule = titles.map((title) => (title.startsWith('>') ? '--:' : '---'));
  const lines = [titles.map((title) => title.replace(/^>/, '')), rule, ...rows.map((row) => row.map(literal))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function markdownReport(report: Report): string {
  const ranks = rankingTable(report);
  const paragraphs = [
    `### ${literal(report.problem)}: ${report.entries.map((entry) => literal(entry.label)).join(' against ')}`,
    ...(ranks ? [markdownTable(ranks)] : []),
    ...failureLines(report).flatMap(markdownFailure),
    ...report.pairs.map((pair) => `**${literal(pair.sentence)}**`),
    markdownTable(entryTable(report)),
    ...(report.pairs.length > 0 ? [markdownTable(pairTable(report))] : []),
    progressSentence(report),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** A row for each seat of each game. */
function csvGames(report: Report, parameters: string[]): string {
  const labels = botLabels(report);
  const fields = ['rank', 'verdict', 'cpuMs', 'wallMs', 'memoryKb', 'message'] as const;
  const games = report.tests.flatMap((row) => (row.games ?? []).map(({ players }) => ({ row, players })));
  const rows = games.flatMap(({ row, players }, game) =>
    players.map((player, seat) => [
      ...[row.test, ...parameters.map((name) => row.parameters[name]), game + 1, seat, labels[player.bot]],
      ...fields.map((field) => player[field]),
    ]),
  );
  return csvText([['test', ...parameters, 'game', 'seat', 'program', ...fields], ...rows]);
}

/** A row for each run. */
export function csvReport(report: Report): string {
  const { tests, entries, metric } = report;
  const parameters = Object.keys(tests[0]?.parameters ?? {});
  if (report.match) return csvGames(report, parameters);
  const fields = ['verdict', 'cost', 'points', 'cpuMs', 'wallMs', 'memoryKb', 'message'] as const;
  // What the verdict rests on has to be there, and the other columns keep their places.
  const isTeamTime = metric === 'cpu' && entries[0].meanTeamCpuMs !== undefined;
  const rows = tests.flatMap((row) =>
    row.runs.map((run, index) => [
      row.test,
      ...parameters.map((name) => row.parameters[name]),
      entries[index].label,
      ...fields.map((field) => run[field]),
      ...(isTeamTime ? [run.teamCpuMs ?? run.cpuMs] : []),
    ]),
  );
  return csvText([['test', ...parameters, 'program', ...fields, ...(isTeamTime ? ['teamCpuMs'] : [])], ...rows]);
}

export const exporters = {
  csv: csvReport,
  markdown: markdownReport,
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
};
