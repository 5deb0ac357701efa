import type { Command } from 'commander';
import { counted, formatBytes, formatMs } from '../../src-shared/format.ts';
import { apartBySeat } from '../../src-shared/replay/players.ts';
import { type MatchReport, type MatchRequest, playMatches } from '../compare/index.ts';
import { isolation } from '../judge/index.ts';
import { type CompareOptions, programChoices } from './compare.ts';
import * as cli from './options.ts';
import { Exit, formatTable, print, printJson, warn, withProgress } from './output.ts';
import { interruption, withExecutor } from './running.ts';
import { programList } from './windows-shell.ts';

type MatchFlags = cli.LimitOptions &
  cli.Json &
  Pick<CompareOptions, 'args' | 'flags' | 'env'> &
  Pick<MatchRequest, 'seed' | 'seeds' | 'replays' | 'portable'> & { test?: string[]; jobs?: number; redis?: string };

function printReport({ matches }: MatchReport): void {
  const rows = matches.flatMap(({ test, players }) =>
    players.map(({ program, rank, verdict, cpuMs, memoryKb }, seat) => [
      seat === 0 ? test : '',
      String(seat),
      program,
      String(rank ?? '-'),
      verdict,
      formatMs(cpuMs),
      formatBytes(memoryKb * 1024),
    ]),
  );
  print(formatTable(['test', '>seat', 'program', '>rank', 'verdict', '>CPU', '>memory'], rows));

  const said = matches.flatMap(({ test, players }) =>
    players.flatMap(({ program, rank, message }, seat) =>
      message ? { test, who: rank === null ? 'no result' : `seat ${seat}, ${program}`, message } : [],
    ),
  );
  // A compiler's words would stand once for every test.
  for (const [first, ...same] of Map.groupBy(said, ({ who, message }) => who + message).values()) {
    const others = new Set(same.map(({ test }) => test).filter((test) => test !== first.test)).size;
    print(`\n${first.test}${others > 0 ? ` and ${others} more` : ''}, ${first.who}: ${first.message}`);
  }

  const ranked = matches.map(({ players }) => players.map(({ rank }) => rank)).filter(([rank]) => rank !== null);
  const winners = ranked.map((ranks) => (ranks.indexOf(1) === ranks.lastIndexOf(1) ? ranks.indexOf(1) : null));
  const times = (seat: number | null): number => winners.filter((winner) => winner === seat).length;
  const names = apartBySeat(matches[0].players.map(({ program }) => program));
  const wins = names.map((name, seat) => `${name} won ${times(seat)}`);
  const draws = times(null) > 0 ? [`${times(null)} drawn`] : [];
  const lost = ranked.length < matches.length ? [`${matches.length - ranked.length} without a result`] : [];
  print(`\n${counted(matches.length, 'game')}: ${[...wins, ...draws, ...lost].join(', ')}.`);
}

async function match(problem: string, programs: string[], flags: MatchFlags): Promise<void> {
  const { test: tests, seed, seeds, replays, portable, jobs, redis } = flags;
  const request = {
    problem,
    programs: programChoices(programs, flags),
    tests,
    seed,
    seeds,
    replays,
    portable,
    limits: cli.givenLimits(flags),
  };
  let warned = 0;
  const signal = interruption();
  const last = await withExecutor({ jobs, redis }, (executor) =>
    withProgress(playMatches(request, executor, signal), ({ warnings, done, total }) => {
      warnings.slice(warned).forEach(warn);
      warned = warnings.length;
      return `${done} of ${total} games played`;
    }),
  ).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!last) return void (process.exitCode = Exit.interrupted);
  const { report } = last;
  if (!report) throw new Error('the matches ended without a report');
  if (!report.isolated) warn((await isolation(portable)).notice);
  if (flags.json) printJson(report);
  else if (report.matches.length > 0) printReport(report);
  if (report.unfinished) {
    warn(`Stopped, with ${counted(report.unfinished, 'game')} left.`);
    process.exitCode = Exit.interrupted;
  }
  // A player's fault is a result like any other.
  else if (report.matches.some(({ players }) => players.some(({ verdict }) => verdict === 'JE')))
    process.exitCode = Exit.judgeFault;
}

export function matchCommand(program: Command): void {
  program
    .command('match')
    .description('play programs against each other, once on each test')
    .argument('<problem>', 'a game of several players: cycles, or a folder with a referee')
    .argument('<programs...>', 'in the order of their seats', programList)
    .option(
      '--test <path>',
      'a test file or a folder of them, in place of the standard tests; repeatable',
      cli.repeated,
    )
    .option('--seed <seed>', 'play one game, on the test that this seed stands for; repeatable', cli.repeated)
    .option(...cli.seedsOption)
    .option(...cli.eachArgsOption)
    .option(...cli.eachFlagsOption)
    .option(...cli.eachEnvOption)
    .option('--replays <dir>', 'write <test>.replay for each game into this folder')
    .option(...cli.timeLimitOption)
    .option(...cli.memoryLimitOption)
    .option(...cli.jobsOption)
    .option(...cli.redisOption)
    .option(...cli.portableOption)
    .option(...cli.jsonOption)
    .action(match);
}
