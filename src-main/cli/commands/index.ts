import type { Command } from 'commander';
import { contestCommand } from './contest/index.ts';
import { demoCommand } from './demo.ts';
import { buildsCommand } from './builds.ts';
import { compareCommand } from './compare.ts';
import { judgeCommand } from './judge.ts';
import { doctorCommand } from './doctor.ts';
import { openCommand } from './open.ts';
import { problemCommand } from './problem.ts';
import { replayCommand } from './replay.ts';
import { verifyCommand } from './verify.ts';
import { workerCommand } from './worker.ts';

/** Each command imports its rooms only when it runs, so that none pays for another's start-up. */
export const commands: ((program: Command) => void)[] = [
  judgeCommand,
  compareCommand,
  buildsCommand,
  openCommand,
  demoCommand,
  contestCommand,
  replayCommand,
  verifyCommand,
  problemCommand,
  doctorCommand,
  workerCommand,
  // One line for each.
];
