import type { Command } from 'commander';
import type { Overview } from '../../../src-shared/contract/contest-types.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted, formatBytes, formatMs, formatNumber } from '../../../src-shared/format.ts';
import { rules } from '../../../src-shared/standings/rules/index.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import {
  addProblem,
  createContest,
  estimateContest,
  overview,
  prepareProblem,
  removeProblem,
  updateProblem,
  updateSettings,
  withContest,
} from '../../contest/index.ts';
import { checkLanguages } from '../../doctor/index.ts';
import { decimalNumber, jobsOption, jsonOption, repeated } from '../options.ts';
import { Exit, formatTable, report, showProgress, warn } from '../output.ts';
import { withExecutor } from '../running.ts';
import { clockText } from './clock.ts';
import {
  actionArgument,
  type ClockFlags,
  onContest,
  type ProblemFlags,
  problemOptionsFrom,
  type SettingsFlags,
  settingsFrom,
  withClockFlags,
  withProblemFlags,
  withSettingsFlags,
} from './options.ts';

interface CreateFlags extends SettingsFlags, ClockFlags, ProblemFlags {
  problem: string[];
  seed?: string;
  solver?: string[];
  json?: boolean;
}

async function create(file: string, flags: CreateFlags): Promise<void> {
  const { start = null, length: lengthMs, freeze: freezeMs = 0 } = flags;
  if (lengthMs === undefined && (start !== null || freezeMs > 0)) throw new UserError('A clock needs --length too.');
  const contest = {
    ...settingsFrom(flags),
    clock: lengthMs === undefined ? null : { start, lengthMs, freezeMs, pauses: [], thawed: false },
    problems: flags.problem.map((problem) => ({ problem, ...problemOptionsFrom(flags) })),
    seed: flags.seed,
    solvers: flags.solver,
  };
  const { path, warnings } = await withExecutor({}, (executor) => createContest(file, contest, executor));
  warnings.forEach(warn);
  const waits = contest.clock?.start === null ? ' It waits for its start: tiltyard contest clock FILE start' : '';
  report(flags, { file: path }, () => `Created ${file}.${waits}`);
}

export function createCommand(contest: Command): void {
  const command = onContest(contest, 'create', 'make a contest; without times, it is always open')
    .requiredOption('--problem <problem...>', 'games or problem packages; may be repeated')
    .option('--seed <seed>', 'what the secret tests are generated from (default: random)')
    .option('--solver <name>', 'a bundled solver, such as ref:baseline, as a pace-setter; may be repeated', repeated);
  withProblemFlags(withClockFlags(withSettingsFlags(command)))
    .option(...jsonOption)
    .action(create);
}

export function problemsText({ problems }: Overview): string {
  return formatTable(
    ['problem', '>weight', '>tests', 'from', '>CPU', '>memory', '>stale'],
    problems.map(({ id, weight, tests, source, limits, stale }) => [
      id,
      String(weight),
      String(tests.length),
      source ?? '',
      ...(limits ? [formatMs(limits.cpuMs), `${formatNumber(limits.memoryMb)} MB`] : ['', '']),
      String(stale),
    ]),
  );
}

function overviewText(overview: Overview): string {
  const { name, rule, counting, penaltyMinutes, clock, languages, replayBudgetMb } = overview.settings;
  return [
    escapeControls(name),
    `Rule: ${rule}, ${rules[rule].passFail ? `${penaltyMinutes} minutes a rejection` : `the ${counting} submission counts`}`,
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
      const change = settingsFrom(flags);
      await withContest(file, (open) => {
        if (Object.values(change).some((value) => value !== undefined)) updateSettings(open.database, change);
        report(flags, overview(open), overviewText);
      });
    });
}

type ProblemAction = 'add' | 'set' | 'remove';

async function changeProblem(
  file: string,
  action: ProblemAction | undefined,
  problem: string | undefined,
  flags: ProblemFlags & { json?: boolean },
): Promise<void> {
  const options = problemOptionsFrom(flags);
  if (problem === undefined && (action || Object.values(options).some((value) => value !== undefined))) {
    throw new UserError(
      'Say what to do and to which problem, as in: tiltyard contest problem FILE set maze --weight 2',
    );
  }
  await withContest(file, async (open) => {
    if (problem !== undefined && action === 'add') {
      const opened = await withExecutor({}, (executor) => prepareProblem({ problem, ...options }, executor));
      opened.problem.warnings.forEach(warn);
      addProblem(open.database, opened);
    }
    if (problem !== undefined && action === 'set') updateProblem(open.database, problem, options);
    if (problem !== undefined && action === 'remove') removeProblem(open.database, problem);
    const all = overview(open);
    report(flags, { problems: all.problems }, () => problemsText(all));
    if (all.problems.some(({ stale }) => stale > 0))
      warn('Some results are stale: tiltyard contest rejudge FILE --stale');
  });
}

export function problemCommand(contest: Command): void {
  const command = onContest(contest, 'problem', 'list the problems, or add, change or remove one')
    .addArgument(actionArgument(['add', 'set', 'remove']))
    .argument('[problem]')
    .option('--weight <weight>', 'what its points are multiplied by (default: 1)', decimalNumber(0, 1_000_000))
    .option('--test <path>', 'your own test file or folder, in place of generated ones; may be repeated', repeated);
  withProblemFlags(command)
    .option(...jsonOption)
    .action(changeProblem);
}

async function check(file: string, flags: { jobs?: number; json?: boolean }): Promise<void> {
  await withContest(file, async (open) => {
    const allowed = open.read(({ settings }) => settings.languages);
    showProgress('Trying the languages');
    const languages = await checkLanguages(allowed ?? undefined);
    showProgress('Timing a bundled solver');
    const estimates = await withExecutor(flags, (executor) => estimateContest(open.database, executor));
    showProgress('');
    const times = estimates.map(({ problem, tests, typicalMs, slowestMs }) => [
      problem,
      String(tests),
      typicalMs === null ? '' : formatMs(typicalMs),
      formatMs(slowestMs),
    ]);
    report(flags, { languages, estimates }, () =>
      [
        formatTable(
          ['language', '', 'version'],
          languages.map(({ name, status, version }) => [name, status, version ?? '']),
        ),
        formatTable(['problem', '>tests', '>a submission takes', '>one that times out'], times),
      ].join('\n\n'),
    );
    // Where all are allowed, one that is simply not installed is no surprise.
    const broken = languages.filter(({ status }) => status === 'fails' || (allowed && status === 'absent'));
    for (const { name, detail, advice } of broken) warn(`${name}: ${detail} ${advice}`);
    if (broken.length > 0) process.exitCode = Exit.wanting;
  });
}

export function checkCommand(contest: Command): void {
  onContest(contest, 'check', 'try the allowed languages on this machine, and estimate the time to judge a submission')
    .option(...jobsOption)
    .option(...jsonOption)
    .action(check);
}
