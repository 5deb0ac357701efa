import { follow } from '../../src-shared/compare/follow.ts';
import { buildReport, lastIsWorse, progressSentence, type Report } from '../../src-shared/compare/report.ts';
import { entryTable, failureLines, formatRatio, pairTable } from '../../src-shared/compare/tables.ts';
import type { Comparison } from '../../src-shared/compare/types.ts';
import { compare, exporters } from '../compare/index.ts';
import { createExecutor } from '../executor/index.ts';
import { isolation } from '../judge/index.ts';
import { type CompareOptions, compareRequest } from './compare-request.ts';
import { Exit, formatTable, print, safeLines, showProgress, warn } from './output.ts';

/** What a shell reports for a command that Ctrl+C ended. A script must not take half a comparison for a pass. */
const interruptedStatus = 130;

function textReport(report: Report): string {
  const tables = report.pairs.length > 0 ? [entryTable(report), pairTable(report)] : [entryTable(report)];
  return [
    ...failureLines(report),
    report.pairs.map((pair) => pair.sentence).join('\n'),
    ...tables.map(({ titles, rows }) => formatTable(titles, rows)),
    progressSentence(report),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function progressLine(comparison: Comparison): string {
  const { setup, rows } = comparison;
  const last = buildReport(comparison).pairs.at(-1);
  const tests = `${rows.length} of ${setup.sequential ? 'at most ' : ''}${setup.tests} tests`;
  return last ? `${tests}, ratio ${formatRatio(last)}` : tests;
}

function statusOf(report: Report, options: CompareOptions): number {
  if (report.stopped === 'interrupted' && !options.watch) return interruptedStatus;
  if (report.entries.some((entry) => entry.verdicts.JE)) return Exit.judgeFault;
  return options.failIfWorse && lastIsWorse(report) ? Exit.wanting : Exit.done;
}

/** `tiltyard compare`. Returns the exit status. */
export async function runCompare(problem: string, programs: string[], options: CompareOptions): Promise<number> {
  const request = compareRequest(problem, programs, options);
  const format = (['json', 'csv', 'markdown'] as const).find((name) => options[name]);
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interruption.abort());

  const executor = createExecutor(options);
  let comparison: Comparison | null = null;
  let report: Report | null = null;
  try {
    for await (const event of compare(request, executor, interruption.signal)) {
      comparison = follow(comparison, event);
      showProgress('');
      if (event.type === 'waiting') warn(event.message);
      if (event.type === 'start' && !report) event.setup.warnings.forEach(warn);
      if (!comparison) continue;
      if (event.type === 'rows' && process.stderr.isTTY) showProgress(progressLine(comparison));
      if (event.type !== 'end') continue;
      report = buildReport(comparison);
      if (!report.isolated) warn((await isolation(request.portable)).notice);
      // Standard output holds one document, so the reports on the way go to standard error.
      if (!format) print(options.watch ? `\n${textReport(report)}\n` : textReport(report));
      else if (options.watch) process.stderr.write(`\n${safeLines(textReport(report))}\n\n`);
    }
  } finally {
    await executor.close();
  }
  if (!report) return interruptedStatus;
  if (format) process.stdout.write(exporters[format](report));
  return statusOf(report, options);
}
