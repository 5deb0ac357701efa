import type { Command } from 'commander';
import { UserError } from '../../../../src-shared/errors.ts';
import { collect } from '../../options.ts';
import { print, warn } from '../../output.ts';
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
import { withExecutor } from './shared.ts';

interface Flags extends SettingsFlags, ClockFlags, ProblemFlags {
  problem: string[];
  seed?: string;
  solver?: string[];
}

async function create(file: string, flags: Flags): Promise<void> {
  const { createContest } = await import('../../../contest/create.ts');
  const { start = null, length: lengthMs, freeze: freezeMs = 0 } = flags;
  if (lengthMs === undefined && (start !== null || freezeMs > 0)) throw new UserError('A clock needs --length too.');
  const contest = {
    ...settingsFrom(flags),
    clock: lengthMs === undefined ? null : { start, lengthMs, freezeMs, pauses: [], thawed: false },
    problems: flags.problem.map((problem) => ({ problem, ...problemOptionsFrom(flags) })),
    seed: flags.seed,
    solvers: flags.solver,
  };
  const { warnings } = await withExecutor({}, (executor) => createContest(file, contest, executor));
  warnings.forEach(warn);
  print(`Created ${file}.`);
  if (contest.clock?.start === null) print('It waits for its start: tiltyard contest clock FILE start');
}

export function createCommand(contest: Command): void {
  const command = onContest(contest, 'create', 'make a contest; without times, it is always open')
    .requiredOption('--problem <problem...>', 'games or problem packages; may be repeated')
    .option('--seed <seed>', 'what the secret tests are generated from (default: random)')
    .option('--solver <name>', 'a bundled solver, such as ref:baseline, as a pace-setter; may be repeated', collect);
  withProblemFlags(withClockFlags(withSettingsFlags(command))).action(create);
}
