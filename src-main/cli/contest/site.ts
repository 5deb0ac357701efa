import { InvalidArgumentError, Option } from 'commander';
import { feedbackLevels, type SiteSettings } from '../../../src-shared/contract/site-types.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { findTeamByNameOrId, withContest } from '../../contest/index.ts';
import { writeWhole } from '../../platform/index.ts';
import * as sites from '../../site/index.ts';
import { allMessages } from '../../store/index.ts';
import { wholeNumber } from '../options.ts';
import { formatTable, report } from '../output.ts';
import { type Json, opening, subcommand } from './options.ts';

function onOrOff(text: string): boolean {
  if (text === 'on' || text === 'off') return text === 'on';
  throw new InvalidArgumentError('Give on or off.');
}

function settingsText({ registration, feedback, trials, replaysOpen }: SiteSettings): string {
  const word = (on: boolean): string => (on ? 'on' : 'off');
  return formatTable(
    ['setting', 'value'],
    [
      ['registration', word(registration)],
      ['feedback', feedback],
      ['trials', trials === null ? 'on where programs are isolated' : word(trials)],
      ['replays-open', word(replaysOpen)],
    ],
  );
}

function siteAddress(text: string): string {
  const url = URL.parse(/^https?:/i.test(text) ? text : `http://${text}`);
  if (url) return url.origin;
  throw new InvalidArgumentError('Give the address that "tiltyard contest serve" prints.');
}

export const siteCommands = [
  subcommand('site', "show or change what the contestants' site allows")
    .option('--registration <on|off>', 'anyone may add a team', onOrOff)
    .addOption(new Option('--feedback <level>', 'what secret tests tell').choices(feedbackLevels))
    .option('--trials <on|off>', 'trial runs', onOrOff)
    .option('--replays-open <on|off>', 'after the end, everyone may see every test and replay', onOrOff)
    .action(
      opening(({ database }, { json, ...change }: Partial<SiteSettings> & Json) => {
        if (Object.keys(change).length > 0) sites.changeSiteSettings(database, change);
        report({ json }, sites.siteSettings(database), settingsText);
      }),
    ),

  subcommand('codes', "list the teams' codes for the site, print them as slips, or reset one")
    .option('--reset <team>', 'give this team a new code, sign it out, and list only it')
    .option('--slips <file>', 'write a page to print and cut up, as HTML')
    .option('--address <url>', "the site's address, for the slips and their QR codes", siteAddress)
    .action(
      opening((open, flags: { reset?: string; slips?: string; address?: string } & Json) => {
        if (flags.address && !flags.slips) throw new UserError('--address goes on the slips. Give --slips too.');
        const only = flags.reset === undefined ? undefined : findTeamByNameOrId(open.database, flags.reset).id;
        if (only !== undefined) sites.resetCode(open.database, only);
        const codes = sites.teamCodes(open.database, only);
        if (flags.slips) writeWhole(flags.slips, sites.slipsPage(open.database, only, flags.address), 0o600);
        const rows = codes.map((team) => [team.id, team.name, team.code]);
        report(flags, { codes }, () => formatTable(['id', 'team', 'code'], rows));
      }),
    ),

  subcommand('kits', 'write the starter kits, for a stick or a share')
    .argument('<dir>', 'the folder for <problem>-<language>/')
    .action(async (file: string, folder: string, flags: Json) => {
      await withContest(file, ({ database }) => sites.saveKits(database, folder));
      report(flags, { folder }, () => `Wrote the starter kits to ${folder}.`);
    }),

  subcommand('announce', 'tell every team something')
    .argument('<text>', 'what to say')
    .option('--problem <id>', 'the problem that it is about')
    .action(async (file: string, text: string, flags: { problem?: string; json?: boolean }) => {
      const id = await withContest(file, ({ database }) => sites.announce(database, text, flags.problem));
      report(flags, { id }, () => 'Announced.');
    }),

  subcommand('questions', "list the teams' questions, with answers and announcements")
    .option('--unanswered', 'only those that wait')
    .action(async (file: string, flags: { unanswered?: boolean; json?: boolean }) => {
      const all = await withContest(file, ({ database }) => allMessages(database));
      const messages = all.filter(({ answer }) => !flags.unanswered || answer === null);
      const rows = messages.map(({ id, teamName, problem, question, answer, toAll }) =>
        [`${id}`, teamName, problem, question, answer && (toAll ? 'all' : 'team'), answer].map((cell) => cell ?? ''),
      );
      report(flags, { messages }, () => formatTable(['>id', 'team', 'problem', 'question', 'to', 'answer'], rows));
    }),

  subcommand('answer', "answer a team's question")
    .argument('<id>', 'the question', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .argument('<text>', 'the answer')
    .option('--all', 'show the question and the answer to every team, without who asked', false)
    .action(async (file: string, id: number, text: string, flags: { all: boolean; json?: boolean }) => {
      const toAll = await withContest(file, ({ database }) => sites.answer(database, id, text, flags.all));
      report(flags, { id }, () => `Answered question ${id} to ${toAll ? 'all' : 'its team'}.`);
    }),

  subcommand('export-site', 'write what the public may see as a static site')
    .argument('<dir>', 'an empty folder, or that of an earlier export')
    .action(async (file: string, folder: string, flags: Json) => {
      const written = await withContest(file, (open) => sites.exportSite(open, folder));
      const extent = written.frozen ? 'with the frozen leaderboard' : `${written.replays ? 'with' : 'without'} replays`;
      report(flags, { folder, ...written }, () => `Wrote the site to ${folder}, ${extent}.`);
    }),
];
