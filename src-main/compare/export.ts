import { progressSentence, type Report } from '../../src-shared/compare/report.ts';
import { entryTable, failureLines, pairTable, rankingTable, type TextTable } from '../../src-shared/compare/tables.ts';
import { escapeControls } from '../../src-shared/text.ts';
import { csvText } from '../platform/index.ts';

/** Text that Markdown shows as it is. */
const literal = (text: string): string =>
  escapeControls(text)
    .replace(/[\\`*_[\]<>|~&#!$@]/g, '\\$&')
    .replace(/^(\d*)([-+=.)])(?=\s)/, '$1\\$2');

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
    ...failureLines(report).map(literal),
    ...report.pairs.map((pair) => `**${literal(pair.sentence)}**`),
    markdownTable(entryTable(report)),
    ...(report.pairs.length > 0 ? [markdownTable(pairTable(report))] : []),
    progressSentence(report),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** A row for each run. */
export function csvReport({ tests, entries, metric }: Report): string {
  const parameters = Object.keys(tests[0]?.parameters ?? {});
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
