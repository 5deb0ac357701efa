// Bradley-Terry: a bot of strength a finishes ahead of one of strength b with the chance 1 / (1 + e^(b - a)).
// A match of P players is taken as its pairs, each weighing 1 / (P - 1), so that it is one game for each player.
import { Cholesky, dot } from '../tune/cholesky.ts';
import type { BotId, RatedMatch } from './match.ts';

export const eloPerStrength = 400 / Math.LN10;

/**
 * Before its first game, a bot is taken to be within some 600 Elo of the mean. That weighs as much as a third of one
 * even game. It keeps a bot that wins everything finite, and gives bots that never met a place on one scale.
 */
export const priorPrecision = (eloPerStrength / 600) ** 2;

export const usualPriors = (size: number): Float64Array => new Float64Array(size).fill(priorPrecision);

export const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

export const chanceOf = (lead: number): number => 1 / (1 + Math.exp(-lead));

/** Whole numbers add up to the same in any order. So a game is counted in parts, which 2 to 8 players divide. */
export const partsOfGame = 840;
export const partsOfPair = (players: number): number => 2 * Math.round(partsOfGame / 2 / (players - 1));

/** Two bots that have met, by their places in the list. */
export interface Link {
  a: number;
  b: number;
  games: number;
  /** What a took of those games. */
  won: number;
  /** Doubt about a lead makes it count as so many times smaller. It is 1 where the lead is taken as known. */
  blur: number;
}

export function linksOf<Bot extends BotId>(places: Map<Bot, number>, matches: readonly RatedMatch<Bot>[]): Link[] {
  const { size } = places;
  const taken = new Float64Array(size * size);
  const seated: number[] = [];
  for (const { players, ranks } of matches) {
    const parts = partsOfPair(players.length);
    for (let seat = 0; seat < players.length; seat++) {
      const a = (seated[seat] = places.get(players[seat]) ?? -1);
      for (let other = 0; other < seat; other++) {
        const b = seated[other];
        if (a < 0 || b < 0 || a === b) continue;
        const won = (parts * (1 + Math.sign(ranks[other] - ranks[seat]))) / 2;
        taken[a * size + b] += won;
        taken[b * size + a] += parts - won;
      }
    }
  }
  const links: Link[] = [];
  for (let a = 0; a < size; a++)
    for (let b = 0; b < a; b++) {
      const won = taken[a * size + b];
      const games = won + taken[b * size + a];
      if (games > 0) links.push({ a, b, games: games / partsOfGame, won: won / partsOfGame, blur: 1 });
    }
  return links;
}

/** Minus the log of the likelihood of a link's results, if a leads by so much. */
export const misfit = ({ games, won, blur }: Link, lead: number): number =>
  games * (Math.max(lead, 0) + blur * Math.log1p(Math.exp(-Math.abs(lead) / blur))) - won * lead;

/** How steeply the misfit rises with the lead. */
export const slopeOf = ({ games, won, blur }: Link, lead: number): number => games * chanceOf(lead / blur) - won;

/** How much a link's games tell of the lead, which is the misfit's curvature. */
export const toldBy = ({ games, blur }: Link, lead: number): number => (games * informationAt(lead / blur)) / blur;

/** The link as if so many of its games had been one. */
export const thinned = (link: Link, by: number): Link => ({ ...link, games: link.games / by, won: link.won / by });

/** How much one game tells of the lead. It is most between equals. */
export function informationAt(lead: number): number {
  const chance = chanceOf(lead);
  return chance * (1 - chance);
}

/** Each bot's links, turned so that it is `a`. */
export function linksByBot(size: number, links: readonly Link[]): Link[][] {
  const own = Array.from({ length: size }, (): Link[] => []);
  for (const link of links) {
    own[link.a].push(link);
    own[link.b].push({ ...link, a: link.b, b: link.a, won: link.games - link.won });
  }
  return own;
}

/** The likeliest strengths, by Newton's method. Their mean is 0, also among any bots that met only each other. */
export function fitStrengths(
  size: number,
  links: readonly Link[],
  priors = usualPriors(size),
  start: Float64Array = new Float64Array(size),
): Float64Array {
  const misfitOf = (values: Float64Array): number =>
    links.reduce((sum, link) => sum + misfit(link, values[link.a] - values[link.b]), 0) +
    values.reduce((sum, value, bot) => sum + priors[bot] * value ** 2, 0) / 2;

  let strengths = start;
  let least = misfitOf(strengths);
  const weights = new Float64Array(links.length);
  for (let round = 0; round < 100; round++) {
    const slope = strengths.map((strength, bot) => -priors[bot] * strength);
    for (let at = 0; at < links.length; at++) {
      const link = links[at];
      const lead = strengths[link.a] - strengths[link.b];
      const rise = slopeOf(link, lead);
      slope[link.a] -= rise;
      slope[link.b] += rise;
      weights[at] = toldBy(link, lead);
    }
    const step = solve(links, weights, slope, priors);
    const from = strengths;
    // A full step can overshoot where results are lopsided.
    for (let length = 1; length > 1e-6; length /= 2) {
      strengths = from.map((strength, bot) => strength + length * step[bot]);
      const reached = misfitOf(strengths);
      if (reached > least * (1 + 1e-10)) continue;
      least = reached;
      break;
    }
    if (step.every((change) => Math.abs(change) < 1e-6)) break;
  }
  const mean = total(strengths) / size;
  return strengths.map((strength) => strength - mean);
}

/** How the errors of two bots' strengths go together, each measured from the mean of all. */
export function covariances(
  strengths: Float64Array,
  links: readonly Link[],
  priors: Float64Array,
): (a: number, b: number) => number {
  const size = strengths.length;
  const precision = Array.from({ length: size }, (_, bot) => new Float64Array(bot + 1).fill(priors[bot], bot));
  for (const link of links) {
    const { a, b } = link;
    const told = toldBy(link, strengths[a] - strengths[b]);
    precision[a][a] += told;
    precision[b][b] += told;
    precision[a][b] -= told;
  }
  const inverse = new Cholesky(precision).inverse();
  const between = (a: number, b: number): number => (a < b ? inverse[b][a] : inverse[a][b]);
  const withMean = strengths.map((_, a) => total(strengths.map((_, b) => between(a, b))) / size);
  const ofMean = total(withMean) / size;
  return (a, b) => between(a, b) - withMean[a] - withMean[b] + ofMean;
}

/** Newton's step, by conjugate gradients, which cost only as much as there are links. */
function solve(links: readonly Link[], weights: Float64Array, slope: Float64Array, priors: Float64Array): Float64Array {
  const diagonal = priors.slice();
  links.forEach(({ a, b }, at) => {
    diagonal[a] += weights[at];
    diagonal[b] += weights[at];
  });
  const step = new Float64Array(slope.length);
  const rest = slope.slice();
  let direction = rest.map((value, bot) => value / diagonal[bot]);
  let left = dot(rest, direction);
  const enough = Math.max(left * 1e-8, 1e-24);
  for (let round = 0; round < 2 * slope.length && left > enough; round++) {
    const image = direction.map((value, bot) => priors[bot] * value);
    for (let at = 0; at < links.length; at++) {
      const { a, b } = links[at];
      const pull = weights[at] * (direction[a] - direction[b]);
      image[a] += pull;
      image[b] -= pull;
    }
    const length = left / dot(direction, image);
    for (let bot = 0; bot < step.length; bot++) {
      step[bot] += length * direction[bot];
      rest[bot] -= length * image[bot];
    }
    const scaled = rest.map((value, bot) => value / diagonal[bot]);
    const kept = dot(rest, scaled) / left;
    left *= kept;
    direction = direction.map((value, bot) => scaled[bot] + kept * value);
  }
  return step;
}
