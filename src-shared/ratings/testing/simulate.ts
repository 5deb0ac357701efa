// Made-up bots whose true ratings are known, for the tests and the benchmark.
import type { Random } from '../../games/random.ts';
import { eloPerStrength } from '../fit.ts';
import type { RatedMatch } from '../match.ts';
import { nextMeetings } from '../pairing.ts';
import { rate } from '../ratings.ts';
import { seatings } from '../seats.ts';

export interface World {
  /** True ratings, with a mean of 0. A bot is its place in this list. */
  truth: number[];
  players: number;
  /** The chance that all seatings of a meeting end alike, as they do for deterministic bots on a symmetric field. */
  repeats: number;
  /** The chance that a meeting's games are all drawn. The truth is then no longer the ratings' limit, unless it is 0. */
  draws?: number;
  /** How many tests there are, each of which suits a bot as well or as badly every time. Endless unless given. */
  tests?: number;
}

const uniform = (random: Random): number => random.fraction() + 2 ** -33;
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(uniform(random))) * Math.cos(2 * Math.PI * random.fraction());

export function trueRatings(random: Random, bots: number, deviation: number): number[] {
  const drawn = Array.from({ length: bots }, () => deviation * normal(random));
  const mean = drawn.reduce((sum, rating) => sum + rating) / bots;
  return drawn.map((rating) => rating - mean);
}

/** Bot 0 lies `far` from the mean of all, whatever the others' spread. */
export const withStray = (random: Random, bots: number, deviation: number, far: number): number[] => [
  far,
  ...trueRatings(random, bots - 1, deviation).map((rating) => rating - far / (bots - 1)),
];

/** Returns what plays a meeting. With Gumbel noise on each bot's form, every pair keeps to Bradley-Terry exactly. */
export function arena(world: World, random: Random): (group: number[]) => RatedMatch<number>[] {
  const formOf = (bot: number): number => world.truth[bot] / eloPerStrength - Math.log(-Math.log(uniform(random)));
  const formOnTest = Array.from({ length: world.tests ?? 0 }, () => world.truth.map((_, bot) => formOf(bot)));
  let meetings = 0;
  return (group) => {
    const test = world.tests ? random.below(world.tests) : meetings++;
    const drawn = random.fraction() < (world.draws ?? 0);
    const repeats = random.fraction() < world.repeats;
    const usual = new Map(group.map((bot) => [bot, world.tests ? formOnTest[test][bot] : formOf(bot)]));
    return seatings(group).map((players) => {
      const forms = players.map((bot) => (drawn ? 0 : repeats ? usual.get(bot)! : formOf(bot)));
      return { test, players, ranks: forms.map((own) => 1 + forms.filter((form) => form > own).length) };
    });
  };
}

export function playLeague(
  world: World,
  games: number,
  random: Random,
  pairing: 'planned' | 'random' = 'planned',
): RatedMatch<number>[] {
  const { players } = world;
  const bots = [...world.truth.keys()];
  const play = arena(world, random);
  const matches: RatedMatch<number>[] = [];
  while (matches.length < games) {
    // Several meetings are in flight at once, as on a machine with many cores.
    const count = Math.min(Math.ceil((games - matches.length) / players), 8 + Math.floor(matches.length / 100));
    const groups =
      pairing === 'planned'
        ? nextMeetings({ bots, players, matches }, count)
        : Array.from({ length: count }, () => random.shuffle(bots).slice(0, players));
    matches.push(...groups.flatMap(play));
  }
  return matches;
}

/** The share of the bots whose interval holds their true rating. */
export const covered = ({ truth }: World, matches: RatedMatch<number>[]): number =>
  rate(truth.keys(), matches).filter(({ bot, low, high }) => low <= truth[bot] && truth[bot] <= high).length /
  truth.length;

/** The share of all pairs of bots that the ratings put in the wrong order. */
export function misordered({ truth }: World, matches: RatedMatch<number>[]): number {
  const order = rate(truth.keys(), matches).map(({ bot }) => truth[bot]);
  const wrong = order.reduce((sum, own, at) => sum + order.slice(at).filter((later) => later > own).length, 0);
  return wrong / ((order.length * (order.length - 1)) / 2);
}
