import { type Command, Option } from 'commander';
import { quote } from 'shlex';
import { follow } from '../../src-shared/compare/follow.ts';
import { formatLead } from '../../src-shared/compare/match-pair.ts';
import { forfeitWarning, matchSentence } from '../../src-shared/compare/match-report.ts';
import { buildReport, lastIsWorse, progressSentence, type Report } from '../../src-shared/compare/report.ts';
import { entryTable, failureLines, formatRatio, pairTable, rankingTable } from '../../src-shared/compare/tables.ts';
import { type Comparison, type Metric, metrics } from '../../src-shared/compare/types.ts';
import { type CompareRequest, maxPrograms, maxTests, usualBudget } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import { objectiveSentence } from '../../src-shared/run.ts';
import { compare, exporters } from '../compare/index.ts';
import { createExecutor } from '../executor/index.ts';
import { isolation } from '../judge/index.ts';
import type { LimitOptions } from './options.ts';
import * as cli from './options.ts';
import { Exit, formatTable, print, safeLines, showProgress, warn } from './output.ts';
import { interruption } from './running.ts';
import { programList } from './windows-shell.ts';

export function textReport(report: Report): string {
  const tables = report.pairs.length > 0 ? [entryTable(report), pairTable(report)] : [entryTable(report)];
  const ranks = rankingTable(report);
  return [
    ranks && formatTable(ranks.titles, ranks.rows),
    ...failureLines(report),
    report.pairs.map((pair) => pair.sentence).join('\n'),
    ...tables.map(({ titles, rows }) => formatTable(titles, rows)),
    `${progressSentence(report)}\nThe problem was ${report.problem}. ${report.match ? matchSentence(report.match) : objectiveSentence(report.objective)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function progressLine(comparison: Comparison): string {
  const { setup, rows } = comparison;
  const last = buildReport(comparison).pairs.at(-1);
  const tests = `${rows.length} of ${setup.sequential ? 'at most ' : ''}${setup.tests} tests`;
  if (last?.lead) return `${tests}, ${formatLead(last.lead, setup)}`;
  return last ? `${tests}, ratio ${formatRatio(last)}` : tests;
}

function statusOf(report: Report, options: CompareOptions): number {
  if (report.stopped === 'interrupted' && !options.watch) return Exit.interrupted;
  if (report.entries.some((entry) => entry.verdicts.JE)) return Exit.judgeFault;
  return options.failIfWorse && lastIsWorse(report) ? Exit.wanting : Exit.done;
}

/** Returns the exit status. */
async function runCompare(problem: string, programs: string[], options: CompareOptions): Promise<number> {
  const request = compareRequest(problem, programs, options);
  const format = (['json', 'csv', 'markdown'] as const).find((name) => options[name]);
  const signal = interruption();

  const executor = createExecutor(options);
  let comparison: Comparison | null = null;
  let report: Report | null = null;
  try {
    for await (const event of compare(request, executor, signal)) {
      comparison = follow(comparison, event);
      showProgress('');
      if (event.type === 'waiting') warn(event.message);
      if (event.type === 'start' && !report) event.setup.warnings.forEach(warn);
      if (!comparison) continue;
      if (event.type === 'rows' && process.stderr.isTTY) showProgress(progressLine(comparison));
      if (event.type !== 'end') continue;
      if (event.warning) warn(event.warning);
      report = buildReport(comparison);
      // Whoever asks for JSON or CSV may read no sentence.
      const forfeits = forfeitWarning(report);
      if (forfeits && format) warn(forfeits);
      if (!report.isolated) warn((await isolation(request.portable)).notice);
      // Standard output holds one document, so the reports on the way go to standard error.
      if (!format) print(options.watch ? `\n${textReport(report)}\n` : textReport(report));
      else if (options.watch) process.stderr.write(`\n${safeLines(textReport(report))}\n\n`);
    }
  } finally {
    await executor.close();
  }
  if (!report) return Exit.interrupted;
  if (format) process.stdout.write(exporters[format](report));
  return statusOf(report, options);
}

export function compareCommand(program: Command): void {
  program
    .command('compare')
    .description('play programs on the same tests, and tell which is better')
    .argument('<problem>', "a game's name, or a problem package")
    .argument(
      '<programs...>',
      'paths, bundled solvers (ref:best), earlier builds (build:12), or versions (version:7)',
      programList,
    )
    .option('--runs <n>', 'play this many tests, and do not stop early', cli.wholeNumber(1, maxTests))
    .option(
      '--max-runs <n>',
      'without --runs, give up after this many tests',
      cli.wholeNumber(1, maxTests),
      usualBudget,
    )
    .option(...cli.againstOption)
    .option(...cli.playersOption)
    .option(...cli.testOption)
    .option(...cli.seedsOption)
    .option(...cli.objectiveOption)
    .option('--seed <seed>', 'the seed of the generated tests')
    .option(...cli.paramOption)
    .option(...cli.eachArgsOption)
    .option(...cli.eachFlagsOption)
    .option(...cli.eachEnvOption)
    .option(...cli.eachNameOption)
    .option('--note <[i=]text>', 'a note in the history, on the i-th program or on all; repeatable', cli.repeated)
    .option('--source <i=path>', 'what the i-th program was built from, for the history; repeatable', cli.repeated)
    .option(...cli.noHistoryOption)
    .addOption(new Option('--metric <metric>', 'what to compare').choices(metrics).default('cost'))
    .option(...cli.timeLimitOption)
    .option(...cli.memoryLimitOption)
    .option(...cli.jobsOption)
    .option(...cli.redisOption)
    .option(...cli.portableOption)
    .option('--no-cache', 'play every run afresh, for programs that are not deterministic')
    .option('--watch', 'play again whenever a program changes, against its build before')
    .option('--fail-if-worse', 'exit with status 1 if the last program is worse than the first')
    .option(...cli.jsonOption)
    .addOption(new Option('--csv', 'print every run as CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print the report as Markdown').conflicts('json'))
    .action(async (problem: string, programs: string[], options: CompareOptions) => {
      process.exitCode = await runCompare(problem, programs, options);
    });
}

export interface CompareOptions extends LimitOptions {
  runs?: number;
  maxRuns: number;
  against?: string[];
  players?: number;
  test?: string[];
  seed?: string;
  seeds?: string;
  objective?: CompareRequest['objective'];
  param?: string[];
  args?: string[];
  flags?: string[];
  env?: string[];
  name?: string[];
  note?: string[];
  source?: string[];
  history: boolean;
  metric: Metric;
  jobs?: number;
  redis?: string;
  portable?: boolean;
  cache: boolean;
  watch?: boolean;
  failIfWorse?: boolean;
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
}

/** Each program's share of a repeated flag, whose values are "2=text" for the second program or "text" for all. */
function perProgram(flag: string, values: readonly string[] = [], count: number): string[] {
  const shares = Array.from({ length: count }, (): string[] => []);
  for (const value of values) {
    const [prefix = '', place] = /^(\d+)=/.exec(value) ?? [];
    const takers = place === undefined ? shares : shares.filter((_, index) => index + 1 === Number(place));
    if (takers.length === 0)
      throw new UserError(`${flag} ${value} is for program ${place}, but they go from 1 to ${count}.`);
    for (const share of takers)
      share.push(flag === '--env' ? quote(value.slice(prefix.length)) : value.slice(prefix.length));
  }
  return shares.map((share) => share.join(' '));
}

export function programChoices(
  programs: readonly string[],
  options: Pick<CompareOptions, 'args' | 'flags' | 'env' | 'name' | 'note' | 'source'>,
): CompareRequest['programs'] {
  const [args, flags, env, names, notes, sources] = (['args', 'flags', 'env', 'name', 'note', 'source'] as const).map(
    (flag) => perProgram(`--${flag}`, options[flag], programs.length),
  );
  return programs.map((program, index) => ({
    program,
    args: args[index],
    flags: flags[index],
    env: env[index],
    name: names[index],
    note: notes[index],
    source: sources[index],
  }));
}

export function opponentsOf({
  against,
  players,
}: Pick<CompareOptions, 'against' | 'players'>): Pick<CompareRequest, 'against' | 'players'> {
  if (against && against.length > maxPrograms) throw new UserError(`Name ${maxPrograms} opponents at most.`);
  return { against: against?.map((program) => ({ program })), players };
}

function compareRequest(problem: string, programs: readonly string[], options: CompareOptions): CompareRequest {
  if (programs.length > maxPrograms) throw new UserError(`Compare ${maxPrograms} programs at most.`);
  return {
    problem,
    programs: programChoices(programs, options),
    ...opponentsOf(options),
    tests: options.test,
    seed: options.seed,
    seeds: options.seeds,
    objective: options.objective,
    ranges: cli.givenRanges(options.param),
    runs: options.runs,
    budget: options.maxRuns,
    limits: cli.givenLimits(options),
    metric: options.metric,
    cache: options.cache,
    portable: options.portable ?? false,
    watch: options.watch ?? false,
    history: options.history,
  };
}
