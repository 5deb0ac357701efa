import type { Command } from 'commander';
import { UserError } from '../../../../src-shared/errors.ts';
import { collect, jsonOption } from '../../options.ts';
import { warn } from '../../output.ts';
import {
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
import { report, withExecutor } from './shared.ts';

interface Flags extends SettingsFlags, ClockFlags, ProblemFlags {
  problem: string[];
  seed?: string;
  solver?: string[];
  json?: boolean;
}

async function create(file: string, flags: Flags): Promise<void> {
  const { createContest } = await import('../../../contest/setup/create.ts');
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
    .option('--solver <name>', 'a bundled solver, such as ref:baseline, as a pace-setter; may be repeated', collect);
  withProblemFlags(withClockFlags(withSettingsFlags(command)))
    .option(...jsonOption)
    .action(create);
}
