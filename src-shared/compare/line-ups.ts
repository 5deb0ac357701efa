// The games that make up one test of a comparison or a tuning, where programs play each other, and what they come to.
import { isFault, type PlayedGame } from '../ratings/game.ts';
import { noScore, outcomeAgainst, type Score, seatings, shareOf } from '../ratings/index.ts';
import type { ComparedRun } from './types.ts';

/**
 * Who sits where in each game. The entrants are numbered from 0, and the opponents after them. Each entrant meets the
 * same opponents from every seat. Without opponents the entrants meet, and take turns at filling the further seats.
 */
export function lineUps(entrants: number, opponents: number, seats: number): number[][] {
  const upTo = (length: number): number[] => [...Array(length).keys()];
  const firsts = upTo(opponents < seats ? 1 : opponents);
  const tables = upTo(entrants).flatMap((entrant) =>
    opponents === 0
      ? [upTo(seats).map((seat) => (entrant + seat) % entrants)]
      : firsts.map((first) => [entrant, ...upTo(seats - 1).map((seat) => entrants + ((first + seat) % opponents))]),
  );
  return [...new Map(tables.flatMap(seatings).map((players) => [players.join(), players])).values()];
}

export const gamesWith = (games: readonly PlayedGame<number>[], bot: number): PlayedGame<number>[] =>
  games.filter(({ players }) => players.some((seat) => seat.bot === bot));

/** How a bot fared against each other player of these games. */
export function scoreIn(games: readonly PlayedGame<number>[], bot: number): Score {
  const score = noScore();
  for (const { players } of games)
    for (const own of players.filter((player) => player.bot === bot))
      for (const other of players.filter((player) => player.bot !== bot))
        if (own.rank !== null && other.rank !== null) score[outcomeAgainst(own.rank, other.rank)]++;
  return score;
}

/**
 * A bot's games on one test as one run, whose points are its share of wins in percent. A fault has lost it only that
 * game. One judge error spoils the run, since the other seats alone would not be fair.
 */
export function runIn(games: readonly PlayedGame<number>[], bot: number): ComparedRun {
  const own = gamesWith(games, bot);
  const seats = own.flatMap(({ players }) => players.filter((player) => player.bot === bot));
  const spoilt = own.flatMap(({ players }) => players).find(({ verdict }) => verdict === 'JE');
  const { verdict, message } = spoilt ?? seats.find(isFault) ?? { verdict: 'AC' as const, message: '' };
  const most = (figure: 'cpuMs' | 'wallMs' | 'memoryKb'): number => Math.max(...seats.map((seat) => seat[figure]));
  return {
    ...{ verdict, message, cost: null, points: spoilt ? 0 : 100 * (shareOf(scoreIn(own, bot)) ?? 0.5) },
    ...{ cpuMs: most('cpuMs'), wallMs: most('wallMs'), memoryKb: most('memoryKb') },
    ...{ isolated: own.every(({ isolated }) => isolated), key: '', cached: own.every(({ cached }) => cached) },
  };
}
