import { isDeepStrictEqual } from 'node:util';
import { type Command, Option } from 'commander';
import { quote, split } from 'shlex';
import {
  type KeptLeague,
  type LeagueRequest,
  maxBots,
  maxGames,
  usualGamesEach,
} from '../../src-shared/contract/league.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatNumber } from '../../src-shared/format.ts';
import * as shown from '../../src-shared/league/report.ts';
import { followLeague, type JoinAnswer, type League } from '../../src-shared/league/types.ts';
import { smallLeague } from '../../src-shared/ratings/index.ts';
import { joinLeague, leaguesInPlay, playLeague, saveReplays } from '../compare/index.ts';
import { isolation } from '../judge/index.ts';
import { makeFolder } from '../platform/index.ts';
import { type CompareOptions, programChoices } from './compare.ts';
import * as cli from './options.ts';
import { Exit, formatTable, print, printJson, report, safeLines, showProgress, warn } from './output.ts';
import { interruption, withExecutor } from './running.ts';
import { programList } from './windows-shell.ts';

interface LeagueOptions extends CompareOptions {
  games?: number;
  fresh?: boolean;
  join?: boolean;
  into?: number;
  list?: boolean;
  replays?: string;
}

function textReport(rated: shown.LeagueReport, withCross: boolean, joined: string[] = []): string {
  const tables = [shown.ratingTable(rated), ...(withCross ? [shown.crossText(rated)] : [])];
  const added = joined.length > 0 ? `, with ${joined.join(' ')} added,` : '';
  const more = rated.games < rated.target ? ` The same command${added} goes on from here.` : '';
  return [
    ...tables.map(({ titles, rows }) => formatTable(titles, rows)),
    ...shown.troublesOf(rated).map(({ title, detail }) => `${title}\n${detail}`),
    `${shown.leagueSentence(rated)}${more}`,
  ].join('\n\n');
}

/** The games of the same bots stand together, and among them the seatings of one test. */
function gameList({ setup, games }: League, files: (string | null)[]): string {
  const labels = new Map(setup.bots.map(({ id, label }) => [id, label]));
  const rows = games.map(({ test, round, players }, index) => {
    const seats = players.map(({ bot, rank, verdict }) => {
      return `${labels.get(bot)} (${[rank, verdict !== 'AC' && verdict].filter(Boolean).join(', ')})`;
    });
    const group = players
      .map(({ bot }) => labels.get(bot))
      .sort()
      .join();
    return { group, round, cells: [test, seats.join(', '), files[index] ?? ''] };
  });
  rows.sort((a, b) => a.group.localeCompare(b.group) || a.round - b.round);
  const titles = ['test', 'players in their seats (rank)', files.length > 0 ? 'replay' : ''];
  return formatTable(
    titles,
    rows.map(({ cells }) => cells),
  );
}

/** The words for the programs that the command did not name: those that joined, and earlier builds of those that it did. */
function joinedIn({ setup }: League, { programs }: LeagueRequest): string[] {
  const extra = [...setup.programs];
  for (const given of programs) {
    const at = extra.findIndex((choice) => isDeepStrictEqual(choice, given));
    if (at >= 0) extra.splice(at, 1);
  }
  // With other settings it would be another bot.
  const settings = extra.flatMap(({ args, flags, env = '', name }, index) => {
    const values = { args: [args], flags: [flags], env: split(env), name: [name] };
    return Object.entries(values).flatMap(([flag, all]) =>
      all.flatMap((value) => (value ? [`--${flag}`, `${programs.length + index + 1}=${value}`] : [])),
    );
  });
  const word = process.platform === 'win32' ? (text: string) => (/\s/.test(text) ? `"${text}"` : text) : quote;
  return [...extra.map(({ program }) => program), ...settings].map(word);
}

function finish(league: League, request: LeagueRequest, options: LeagueOptions): number {
  const rated = shown.leagueReport(league);
  const files = options.replays === undefined ? [] : saveReplays(league, options.replays);
  const lacking = files.filter((file) => file === null).length;
  if (lacking > 0)
    warn(`No replay is kept of ${formatNumber(lacking)} of the games: they never started, or have left the cache.`);
  if (options.json) {
    const programs = new Map(league.setup.bots.map(({ id, program }) => [id, program]));
    const matches = league.games.map(({ test, players }, index) => ({
      test,
      players: players.map((player) => ({ program: programs.get(player.bot), ...player })),
      replay: files[index],
    }));
    printJson({ ...rated, matches });
  } else {
    if (options.list) print(`${gameList(league, files)}\n`);
    print(textReport(rated, options.list || rated.rows.length <= smallLeague, joinedIn(league, request)));
  }
  if (rated.stopped === 'interrupted' && !options.watch) return Exit.interrupted;
  return rated.judgeError ? Exit.judgeFault : Exit.done;
}

/** Returns the exit status. */
async function runLeague(request: LeagueRequest, options: LeagueOptions): Promise<number> {
  const signal = interruption();
  if (options.replays !== undefined) makeFolder(options.replays);
  const broken = new Set<string>();
  let league = null as League | null;
  await withExecutor(options, async (executor) => {
    for await (const event of playLeague(request, executor, signal, options.fresh)) {
      const before = league?.setup;
      league = followLeague(league, event);
      if (!league) continue;
      const { setup, games } = league;
      showProgress('');
      for (const warning of setup.warnings) if (!before?.warnings.includes(warning)) warn(warning);
      for (const { label } of setup.bots.slice(before?.bots.length ?? Infinity)) warn(`${label} has joined.`);
      // Told at once, since its author may rather mend it than wait.
      for (const { bot, verdict } of event.type === 'games' ? event.games.flatMap(({ players }) => players) : [])
        if (verdict === 'CE' && !broken.has(bot) && broken.add(bot))
          warn(`${setup.bots.find(({ id }) => id === bot)?.label} does not compile.`);
      // Standard output holds one document, so the tables on the way go to standard error.
      if (request.watch && event.type === 'games' && games.length >= setup.target)
        process.stderr.write(
          safeLines(`\n${textReport(shown.leagueReport(league), false)} Watching for the next build.\n`),
        );
      showProgress(`${formatNumber(games.length)} of ${formatNumber(setup.target)} games`);
    }
  })
    .catch((error: unknown) => {
      if (!signal.aborted) throw error;
    })
    .finally(() => showProgress(''));
  if (!league) return Exit.interrupted;
  if (league.games.some(({ isolated }) => !isolated)) warn((await isolation(request.portable)).notice);
  return finish(league, request, options);
}

function leagueLine({ id, request, games, target }: KeptLeague): string {
  return `league ${id} (${shown.botsInBrief(request)}; ${formatNumber(games)} of ${formatNumber(target)} games)`;
}

async function join(problem: string, programs: LeagueRequest['programs'], options: LeagueOptions): Promise<void> {
  const leagues = leaguesInPlay(problem);
  const chosen = leagues.find(({ id }) => id === (options.into ?? id));
  const others = leagues
    .filter((each) => each !== chosen)
    .map(leagueLine)
    .join(' and ');
  if (!chosen) throw new UserError(`League ${options.into} of ${problem} is not being played, only ${others}.`);
  if (others && options.into === undefined)
    warn(`Joining the latest, ${leagueLine(chosen)}. Also being played: ${others}. Choose with --into NUMBER.`);

  const answers = await withExecutor(options, (executor) => joinLeague(chosen.id, programs, executor));
  const that = (outcome: JoinAnswer['outcome']): string[] =>
    programs.filter((_, at) => answers[at].outcome === outcome).map(({ program }) => program);
  const [joined, present, refused] = [that('joined'), that('present'), that('refused')];
  for (const { message } of answers) if (message) warn(message);
  if (refused.length > 0) process.exitCode = Exit.wanting;
  const outcome = { league: chosen.id, joined, present, refused };
  report(options, outcome, () => `Joined the league: ${joined.join(', ') || 'no one'}.`);
}

async function league(problem: string, given: string[], options: LeagueOptions): Promise<void> {
  if (given.length > maxBots) throw new UserError(`A league has ${maxBots} programs at most.`);
  const programs = programChoices(given, options);
  if (options.join) return join(problem, programs, options);
  const { games, players, seed, test: tests, portable = false, watch = false } = options;
  const request = { problem, programs, games, players, seed, tests, portable, watch, limits: cli.givenLimits(options) };
  process.exitCode = await runLeague(request, options);
}

export function leagueCommand(program: Command): void {
  const ofTheLeague = [
    'games',
    'players',
    'test',
    'seed',
    'timeLimit',
    'memoryLimit',
    'fresh',
    'watch',
    'list',
    'replays',
  ];
  program
    .command('league')
    .description('rate programs that play each other; the same command goes on after a stop')
    .argument('<problem>', 'a game of several players: cycles, or a folder with a referee')
    .argument('<programs...>', 'paths, bundled solvers (ref:best), or earlier builds (build:12)', programList)
    .option(
      '--games <n>',
      `games in all (default: about ${usualGamesEach} for each program)`,
      cli.wholeNumber(1, maxGames),
    )
    .option(...cli.playersOption)
    .option(...cli.testOption)
    .option('--seed <seed>', 'the seed of the generated tests')
    .option(...cli.eachArgsOption)
    .option(...cli.eachFlagsOption)
    .option(...cli.eachEnvOption)
    .option(...cli.eachNameOption)
    .addOption(new Option('--join', 'add the programs to the league that is being played').conflicts(ofTheLeague))
    .addOption(
      new Option('--into <n>', 'join this league, where several are being played (default: the latest)')
        .argParser(cli.wholeNumber(1, Number.MAX_SAFE_INTEGER))
        .implies({ join: true })
        .conflicts(ofTheLeague),
    )
    .option('--watch', 'keep going, and let each new build of a program join as another bot')
    .option('--fresh', 'start over, in place of counting the games that these programs played before')
    .option('--list', "also list each pair's games")
    .option('--replays <dir>', "write each game's replay into this folder")
    .option(...cli.timeLimitOption)
    .option(...cli.memoryLimitOption)
    .option(...cli.jobsOption)
    .option(...cli.redisOption)
    .option(...cli.portableOption)
    .option(...cli.jsonOption)
    .action(league);
}
