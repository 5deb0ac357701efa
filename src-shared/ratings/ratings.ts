import { gamesPerEvidence } from './evidence.ts';
import { largeField, smallField } from './field.ts';
import { chanceOf, eloPerStrength, fitStrengths, linksOf, priorPrecision } from './fit.ts';
import { deviations, margins } from './intervals.ts';
import {
  bestSeat,
  type BotId,
  gamesIn,
  inFixedOrder,
  noScore,
  outcomeAt,
  type RatedMatch,
  type Score,
} from './match.ts';
import { smallLeague } from './pairing.ts';

export interface Rating<Bot extends BotId = string> extends Score {
  bot: Bot;
  /** Equal ratings share one. Bots that have not played come last. */
  rank: number;
  /** On the Elo scale, with a mean of 0. `low` and `high` bound it at 95%. */
  rating: number;
  low: number;
  high: number;
  /** The share of wins to expect against the other bots that have played, from 0 to 1. It is 0 without a game. */
  share: number;
  games: number;
  faults: number;
}

/** The share of wins that a rating promises against some others, a draw being half a win. */
export const expectedShare = (rating: number, others: readonly number[]): number =>
  others.reduce((sum, other) => sum + chanceOf((rating - other) / eloPerStrength), 0) / Math.max(1, others.length);

/** Equal bots differ by what the fit leaves over, which is far less than this rounds away. */
const toElo = (strength: number): number => Math.round(strength * eloPerStrength * 1e4) / 1e4 + 0;

/**
 * Rates the bots, best first. Neither their order nor that of the matches changes a bit of any figure. Results against
 * a player who is not listed move no rating. The cost grows with the matches, and with the cube of the bots.
 */
export function rate<Bot extends BotId>(bots: Iterable<Bot>, matches: readonly RatedMatch<Bot>[]): Rating<Bot>[] {
  const records = new Map(inFixedOrder(bots).map((bot) => [bot, { ...noScore(), faults: 0, met: false }]));
  for (const { players, ranks, faults } of matches)
    for (let seat = 0; seat < players.length; seat++) {
      const bot = players[seat];
      const record = records.get(bot);
      if (!record || bestSeat(players, ranks, bot) !== seat) continue;
      record[outcomeAt(players, ranks, seat)]++;
      if (faults?.some((fault, at) => fault && players[at] === bot)) record.faults++;
      record.met ||= players.some((other) => other !== bot && records.has(other));
    }

  const rated = [...records].flatMap(([bot, { met }]) => (met ? [bot] : []));
  const places = new Map(rated.map((bot, place) => [bot, place]));
  const links = linksOf(places, matches);
  const likeliest = fitStrengths(places.size, links);
  const perEvidence = gamesPerEvidence(places, matches, likeliest);
  const field =
    places.size > smallLeague ? largeField(likeliest, links, perEvidence.common) : smallField(likeliest, links);
  const { strengths } = field;
  const reach = margins(field, perEvidence.own);
  const ratings = Array.from(strengths, toElo);
  const unknown = deviations / Math.sqrt(priorPrecision);

  const rows = [...records].map(([bot, { met, ...record }]): Rating<Bot> => {
    const place = places.get(bot) ?? -1;
    const [strength, below, above] = met ? [strengths[place], ...reach[place]] : [0, unknown, unknown];
    const rating = toElo(strength);
    // Against itself it would take a half.
    const share = met ? (expectedShare(rating, ratings) * ratings.length - 0.5) / (ratings.length - 1) : 0;
    const [low, high] = [toElo(strength - below), toElo(strength + above)];
    return { bot, rank: 0, rating, low, high, share, games: gamesIn(record), ...record };
  });
  const order = (a: Rating<Bot>, b: Rating<Bot>): number =>
    Number(places.has(b.bot)) - Number(places.has(a.bot)) || b.rating - a.rating;
  rows.sort(order);
  rows.forEach((row, at) => (row.rank = at > 0 && order(rows[at - 1], row) === 0 ? rows[at - 1].rank : at + 1));
  return rows;
}
