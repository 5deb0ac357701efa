import { UserError } from '../../src-shared/errors.ts';
import { counted } from '../../src-shared/format.ts';
import { fixedSeed } from '../../src-shared/games/random.ts';
import type { RunResult } from '../../src-shared/run.ts';
import { parseSeeds } from '../../src-shared/seeds.ts';
import type { Executor } from '../executor/index.ts';
import type { Judged } from '../judge/index.ts';
import { MemoryBlobs, progressDuring } from '../platform/index.ts';
import { expectSeats, type JobOptions, type Matches, matchesOf, openProblem, playMatch } from '../problems/index.ts';
import type { Problem, TestCase } from '../problems/index.ts';
import { loadPlayer, type Player, type ProgramChoice } from './players.ts';
import { RunFiles } from './run-files.ts';

export interface MatchRequest extends Pick<JobOptions, 'limits' | 'portable'> {
  problem: string;
  /** In the order of their seats. */
  programs: ProgramChoice[];
  /** Files and folders, in place of the standard tests. */
  tests?: string[];
  /** In their place too: one test for each of these. */
  seed?: string[];
  seeds?: string;
  /** The folder for each test's replay. */
  replays?: string;
}

export interface MatchReport {
  problem: string;
  isolated: boolean;
  /** Set if it was stopped: how many games it did not finish. */
  unfinished?: number;
  /** A match that counts for no one has no ranks. */
  matches: { test: string; players: (Omit<RunResult, 'rank'> & { program: string; rank: number | null })[] }[];
}

export interface MatchProgress {
  warnings: string[];
  done: number;
  total: number;
  /** Null until the end. */
  report: MatchReport | null;
}

/** Each is made when it is played, since there may be 100,000. */
function testsFor(problem: Problem, matches: Matches, request: MatchRequest): (() => TestCase)[] {
  const { tests = [], seed = [], seeds, programs } = request;
  if ([tests[0], seed[0], seeds].filter((given) => given !== undefined).length > 1)
    throw new UserError('Give test files, a seed or a range of seeds, and only one of these.');
  const seeded = (each: string) => (): TestCase => matches.test(each, programs.length);
  if (seeds !== undefined) return parseSeeds(seeds).map(seeded);
  if (seed.length > 0) return seed.map(seeded);
  if (tests.length > 0) {
    const given = problem.readTests(tests);
    for (const test of given) expectSeats(problem, test, programs.length);
    return given.map((test) => () => test);
  }
  // The standard tests may be for another number of players.
  return problem
    .tests({ seed: fixedSeed, size: 'full' })
    .map((test) =>
      (matches.playersOf(test) ?? programs.length) === programs.length
        ? () => test
        : seeded(`${fixedSeed} ${test.name}`),
    );
}

/** Opens all that a request names, or says what is wrong with it. */
async function seat(
  request: MatchRequest,
  executor: Executor,
  signal?: AbortSignal,
): Promise<{ blobs: MemoryBlobs; problem: Problem; tests: (() => TestCase)[]; players: Player[] }> {
  const { programs } = request;
  const blobs = new MemoryBlobs();
  const problem = await openProblem(request.problem, blobs, executor, signal);
  const matches = matchesOf(problem);
  const [fewest, most] = matches.players;
  if (programs.length < fewest || programs.length > most)
    throw new UserError(
      `${problem.title} is for ${fewest === most ? most : `${fewest} to ${most}`} players, and you gave ${counted(programs.length, 'program')}. A program may be given more than once, and "league" takes any number.`,
    );
  const tests = testsFor(problem, matches, request);
  const players = programs.map((choice) => loadPlayer(choice, problem, blobs));
  return { blobs, problem, tests, players };
}

/** Plays and records the game on a request's first test. */
export async function recordMatch(request: MatchRequest, executor: Executor, signal?: AbortSignal): Promise<Judged> {
  const { blobs, problem, tests, players } = await seat(request, executor, signal);
  const refs = players.map(({ ref, label }) => ({ ...ref, name: label }));
  const { limits, portable } = request;
  return playMatch(executor, problem, refs, tests[0](), { blobs, limits, portable, record: true, signal });
}

/** Plays programs against each other, in the same seats on each test. Aborting it reports the games that have ended. */
export async function* playMatches(
  request: MatchRequest,
  executor: Executor,
  signal?: AbortSignal,
): AsyncGenerator<MatchProgress> {
  const { limits, portable, programs } = request;
  const { blobs, problem, tests, players } = await seat(request, executor, signal);
  const warnings = [...new Set([problem, ...players].flatMap((each) => each.warnings))];
  const progress: MatchProgress = { warnings, done: 0, total: tests.length, report: null };
  yield progress;

  const files = new RunFiles(request, blobs);
  const options = { blobs, limits, portable, signal, ...files.wanted };
  const refs = players.map(({ ref }) => ref);
  const played: MatchReport['matches'] = [];
  const queue = tests.entries();
  const takeTurns = async (): Promise<void> => {
    for (const [index, make] of queue) {
      const test = make();
      const { results, ...run } = await playMatch(executor, problem, refs, test, options);
      files.write(test.name, { ...run, result: results[0] });
      played[index] = {
        test: test.name,
        players: results.map(({ rank = null, ...result }, seat) => ({
          program: programs[seat].program,
          rank,
          ...result,
        })),
      };
      progress.done++;
    }
  };
  const playing = Promise.all(Array.from({ length: Math.max(8, 2 * executor.slots) }, takeTurns));
  try {
    yield* progressDuring(playing, () => progress);
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  const matches = played.filter(Boolean);
  const isolated = matches.every((match) => match.players.every((player) => player.isolated));
  const unfinished = tests.length - matches.length || undefined;
  yield { ...progress, report: { problem: problem.id, isolated, unfinished, matches } };
}
