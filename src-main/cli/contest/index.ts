import type { Command } from 'commander';
import { clockCommand } from './clock.ts';
import { collectCommand } from './collect.ts';
import { auditCommand, backupCommand, restoreCommand } from './file.ts';
import {
  finalCommand,
  judgeCommand,
  overrideCommand,
  queueCommand,
  rejudgeCommand,
  rejudgesCommand,
} from './judging.ts';
import {
  exportCommand,
  historyCommand,
  importCommand,
  standingsCommand,
  statisticsCommand,
  takeHomeCommand,
} from './results.ts';
import { serveCommand } from './serve.ts';
import { checkCommand, createCommand, problemCommand, settingsCommand } from './setup.ts';
import {
  announceCommand,
  answerCommand,
  codesCommand,
  exportSiteCommand,
  kitsCommand,
  questionsCommand,
  siteCommand,
} from './site.ts';
import { sourceCommand, submissionCommand, submissionsCommand, submitCommand } from './submissions.ts';
import { rosterCommand, teamCommand } from './teams.ts';

/** In the order of a host's day, which is how the help lists them. */
const subcommands: ((contest: Command) => void)[] = [
  createCommand,
  settingsCommand,
  problemCommand,
  checkCommand,
  clockCommand,
  rosterCommand,
  teamCommand,
  siteCommand,
  codesCommand,
  kitsCommand,
  serveCommand,
  announceCommand,
  questionsCommand,
  answerCommand,
  submitCommand,
  collectCommand,
  judgeCommand,
  queueCommand,
  standingsCommand,
  statisticsCommand,
  historyCommand,
  submissionsCommand,
  submissionCommand,
  sourceCommand,
  rejudgeCommand,
  finalCommand,
  rejudgesCommand,
  overrideCommand,
  auditCommand,
  takeHomeCommand,
  exportCommand,
  importCommand,
  exportSiteCommand,
  backupCommand,
  restoreCommand,
];

export function contestCommand(program: Command): void {
  const contest = program.command('contest').description('host a contest, which is one file');
  for (const register of subcommands) register(contest);
}
