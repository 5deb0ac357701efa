import type { Command } from 'commander';
import { auditCommand } from './audit.ts';
import { backupCommand, restoreCommand } from './backup.ts';
import { checkCommand } from './check.ts';
import { exportCommand, importCommand } from './clics.ts';
import { clockCommand } from './clock.ts';
import { collectCommand } from './collect.ts';
import { createCommand } from './create.ts';
import { judgeCommand } from './judge.ts';
import { announceCommand, answerCommand, questionsCommand } from './messages.ts';
import { overrideCommand } from './override.ts';
import { problemCommand } from './problem.ts';
import { queueCommand } from './queue.ts';
import { finalCommand, rejudgeCommand, rejudgesCommand } from './rejudge.ts';
import { rosterCommand } from './roster.ts';
import { serveCommand } from './serve.ts';
import { settingsCommand } from './settings.ts';
import { codesCommand, exportSiteCommand, kitsCommand, siteCommand } from './site.ts';
import { sourceCommand } from './source.ts';
import { standingsCommand } from './standings.ts';
import { historyCommand, statisticsCommand } from './statistics.ts';
import { submissionCommand } from './submission.ts';
import { submissionsCommand } from './submissions.ts';
import { submitCommand } from './submit.ts';
import { takeHomeCommand } from './take-home.ts';
import { teamCommand } from './team.ts';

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
