// What leagues, comparisons and tunings share, where programs play each other.
import { randomUUID } from 'node:crypto';
import type { PlayedGame } from '../../src-shared/ratings/game.ts';
import type { BotId } from '../../src-shared/ratings/index.ts';
import type { Executor } from '../executor/index.ts';
import type { ProgramRef, TestRef } from '../judge/index.ts';
import { jobOf, matchesOf, type Problem, type RunOptions } from '../problems/index.ts';
import type { RunCache } from '../store/index.ts';

export interface Seat<Bot extends BotId> {
  bot: Bot;
  ref: ProgramRef;
}

export interface GameOptions extends RunOptions {
  problem: Problem;
  executor: Executor;
  /** Where to keep its replay. Without one it is not recorded. */
  cache?: RunCache;
  /** What to keep it under, if it may be asked for again. */
  key?: string;
}

/** Enough of a compiler's or a program's words to act on. A league may have a hundred thousand of them. */
const maxMessage = 2000;

/** What stands in the way of the judge may be mended without a change to any program. */
export const isLasting = ({ players }: PlayedGame<BotId>): boolean => players.every(({ rank }) => rank !== null);

/** The test has to be for that many seats. */
export async function playGame<Bot extends BotId>(
  seats: readonly Seat<Bot>[],
  test: TestRef,
  { problem, executor, cache, key: wanted, ...options }: GameOptions,
): Promise<PlayedGame<Bot>> {
  const asSeated = (game: PlayedGame<Bot>): PlayedGame<Bot>['players'] =>
    game.players.map((player, seat) => ({ ...player, bot: seats[seat].bot }));
  const known = wanted && cache?.get<PlayedGame<Bot>>(wanted);
  if (known) return { ...known, test: test.name, players: asSeated(known), cached: true };

  const programs = seats.map(({ ref }) => ref);
  const job = jobOf(problem, programs, test, { ...options, record: !!cache });
  const { results, replay } = await executor.run(job, options.blobs, options.signal);
  options.signal?.throwIfAborted();
  const game: PlayedGame<Bot> = {
    test: test.name,
    players: results.map(({ rank = null, verdict, message, cpuMs, wallMs, memoryKb }, seat) => {
      return { bot: seats[seat].bot, rank, verdict, message: message.slice(0, maxMessage), cpuMs, wallMs, memoryKb };
    }),
    isolated: results.every(({ isolated }) => isolated),
    key: '',
    cached: false,
  };
  // A compiler may be mended, and a referee's own clock may have forfeited a player only because the machine was busy.
  const mayChange = results.some(
    ({ verdict }) => verdict === 'CE' || (verdict !== 'AC' && matchesOf(problem).wallClock),
  );
  const key = wanted && isLasting(game) && !mayChange ? wanted : randomUUID();
  if (replay) game.key = key;
  if (replay || key === wanted) cache?.put(key, game, replay);
  return game;
}
