import { type Command, InvalidArgumentError, Option } from 'commander';
import { feedbackLevels, type SiteSettings } from '../../../../src-shared/contract/site-types.ts';
import { UserError } from '../../../../src-shared/errors.ts';
import { jsonOption } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

type Json = { json?: boolean };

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

export function siteCommand(contest: Command): void {
  onContest(contest, 'site', "show or change what the contestants' site allows")
    .option('--registration <on|off>', 'anyone may add a team', onOrOff)
    .addOption(new Option('--feedback <level>', 'what secret tests tell').choices(feedbackLevels))
    .option('--trials <on|off>', 'trial runs', onOrOff)
    .option('--replays-open <on|off>', 'after the end, everyone may see every test and replay', onOrOff)
    .option(...jsonOption)
    .action(async (file: string, { json, ...change }: Partial<SiteSettings> & Json) => {
      const { changeSiteSettings, siteSettings } = await import('../../../site/settings.ts');
      await withContest(file, ({ database }) => {
        if (Object.keys(change).length > 0) changeSiteSettings(database, change);
        report({ json }, siteSettings(database), settingsText);
      });
    });
}

function siteAddress(text: string): string {
  const url = URL.parse(/^https?:/i.test(text) ? text : `http://${text}`);
  if (url) return url.origin;
  throw new InvalidArgumentError('Give the address that "tiltyard contest serve" prints.');
}

export function codesCommand(contest: Command): void {
  onContest(contest, 'codes', "list the teams' codes for the site, print them as slips, or reset one")
    .option('--reset <team>', 'give this team a new code, sign it out, and list only it')
    .option('--slips <file>', 'write a page to print and cut up, as HTML')
    .option('--address <url>', "the site's address, for the slips and their QR codes", siteAddress)
    .option(...jsonOption)
    .action(async (file: string, flags: { reset?: string; slips?: string; address?: string } & Json) => {
      const { resetCode, teamCodes } = await import('../../../site/codes.ts');
      const { slipsPage } = await import('../../../site/slips.ts');
      const { findTeamByNameOrId } = await import('../../../contest/find.ts');
      const { writeWhole } = await import('../../../platform/files.ts');
      if (flags.address && !flags.slips) throw new UserError('--address goes on the slips. Give --slips too.');
      await withContest(file, (open) => {
        const only = flags.reset === undefined ? undefined : findTeamByNameOrId(open.database, flags.reset).id;
        if (only !== undefined) resetCode(open.database, only);
        const codes = teamCodes(open.database).filter(({ id }) => id === (only ?? id));
        const name = open.read(({ settings }) => settings.name);
        if (flags.slips) writeWhole(flags.slips, slipsPage(name, codes, flags.address), 0o600);
        const rows = codes.map((team) => [team.id, team.name, team.code]);
        report(flags, { codes }, () => formatTable(['id', 'team', 'code'], rows));
      });
    });
}

export function kitsCommand(contest: Command): void {
  onContest(contest, 'kits', 'write the starter kits, for a stick or a share')
    .argument('<dir>', 'the folder for <problem>-<language>/')
    .option(...jsonOption)
    .action(async (file: string, folder: string, flags: Json) => {
      const { saveKits } = await import('../../../site/kits.ts');
      await withContest(file, ({ database }) => saveKits(database, folder));
      report(flags, { folder }, () => `Wrote the starter kits to ${folder}.`);
    });
}

export function exportSiteCommand(contest: Command): void {
  onContest(contest, 'export-site', 'write what the public may see as a static site')
    .argument('<dir>', 'an empty folder, or that of an earlier export')
    .option(...jsonOption)
    .action(async (file: string, folder: string, flags: Json) => {
      const { exportSite } = await import('../../../site/export.ts');
      const written = await withContest(file, (open) => exportSite(open, folder));
      const extent = written.frozen ? 'with the frozen leaderboard' : `${written.replays ? 'with' : 'without'} replays`;
      report(flags, { folder, ...written }, () => `Wrote the site to ${folder}, ${extent}.`);
    });
}
