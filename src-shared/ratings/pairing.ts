// Who plays next. A meeting is some bots on one test, played in each of its `seatings`. Give every meeting a test of
// its own where you can: a fresh test tells more than one that these bots have seen.
import { Random } from '../games/random.ts';
import { fitStrengths, informationAt, linksOf, priorPrecision } from './fit.ts';
import { type BotId, inFixedOrder, type RatedMatch } from './match.ts';

/** Up to so many bots, all meet equally often. */
export const smallLeague = 10;

export interface LeagueSoFar<Bot extends BotId> {
  /** Those who may be paired. */
  bots: readonly Bot[];
  /** How many play in one match. */
  players: number;
  matches: readonly RatedMatch<Bot>[];
  /** The players of each match that has no ranks: it waits, is being played, or ended in a judge error. */
  pending?: readonly (readonly Bot[])[];
}

/** The next meetings, each planned as if those before it had begun. There are none with fewer bots than seats. */
export function nextMeetings<Bot extends BotId>(league: LeagueSoFar<Bot>, count = 1): Bot[][] {
  const { players, matches, pending = [] } = league;
  const bots = inFixedOrder(league.bots);
  if (bots.length < players) return [];
  const places = new Map(bots.map((bot, place) => [bot, place]));
  const planner =
    bots.length <= smallLeague
      ? inTurn(bots.length, players)
      : byDoubt(fitStrengths(bots.length, linksOf(places, matches)), players);
  const placesOf = (seated: readonly Bot[]): number[] =>
    seated.map((bot) => places.get(bot) ?? -1).filter((place) => place >= 0);
  // Floating-point sums are made only from whole counts, so the order of the matches does not matter here either.
  for (const match of matches) planner.count(placesOf(match.players), 1);
  for (const seated of pending) planner.count(placesOf(seated), 1);

  // Rotating the seats keeps everyone's neighbours, so those are drawn anew for each meeting.
  const random = new Random('seats', String(matches.length + pending.length));
  return Array.from({ length: count }, () => {
    const group = planner.choose();
    planner.count(group, players);
    return random.shuffle(group.map((place) => bots[place]));
  });
}

/** Meetings in which every bot meets every other: all that can be formed, or where those are too many, a few that do. */
export function roundRobin<Bot extends BotId>(listed: readonly Bot[], players: number): Bot[][] {
  const bots = inFixedOrder(listed);
  if (bots.length < players) return [];
  const groups = players === 2 || bots.length <= smallLeague ? groupsOf(bots.length, players) : cover(bots, players);
  return groups.map((group) => group.map((place) => bots[place]));
}

function groupsOf(size: number, players: number): number[][] {
  if (players === 0) return [[]];
  return Array.from({ length: size }, (_, last) => groupsOf(last, players - 1).map((rest) => [...rest, last])).flat();
}

function cover(bots: readonly unknown[], players: number): number[][] {
  const met = new Encounters(bots.length);
  const strangersOf = (bot: number): number => met.rows[bot].reduce((sum, times) => sum + Number(times === 0), -1);
  const groups: number[][] = [];
  for (;;) {
    const group = [best(bots.length, strangersOf)];
    if (strangersOf(group[0]) === 0) return groups;
    const newTo = (bot: number): number => group.filter((other) => met.rows[bot][other] === 0).length;
    while (group.length < players) group.push(best(bots.length, (bot) => newTo(bot) + 1 / (2 + met.games[bot]), group));
    met.count(group, 1);
    groups.push(group);
  }
}

/** The first of the numbers below `size` that has the highest merit, but for those that are taken. */
function best(size: number, merit: (at: number) => number, taken: readonly number[] = []): number {
  let [found, most] = [-1, -Infinity];
  for (let at = 0; at < size; at++) {
    const value = taken.includes(at) ? -Infinity : merit(at);
    if (value > most) [found, most] = [at, value];
  }
  return found;
}

/** How many matches each bot has had, and each two together. */
class Encounters {
  readonly games: Uint32Array;
  readonly rows: Uint32Array[];

  constructor(size: number) {
    this.games = new Uint32Array(size);
    this.rows = Array.from({ length: size }, () => new Uint32Array(size));
  }

  count(group: readonly number[], matches: number): void {
    for (const bot of group) {
      this.games[bot] += matches;
      for (const other of group) if (other !== bot) this.rows[bot][other] += matches;
    }
  }
}

interface Planner {
  count(group: readonly number[], matches: number): void;
  choose(): number[];
}

/** The group that has met least, and of those the one whose bots have played least. So a newcomer catches up first. */
function inTurn(size: number, players: number): Planner {
  const groups = groupsOf(size, players);
  const met = new Encounters(size);
  const times = new Uint32Array(2 ** size);
  const keyOf = (group: readonly number[]): number => group.reduce((key, bot) => key | (1 << bot), 0);
  const load = (group: number[]): number => group.reduce((sum, bot) => sum + met.games[bot], 0);
  return {
    count(group, matches) {
      met.count(group, matches);
      times[keyOf(group)] += matches;
    },
    choose: () => groups[best(groups.length, (at) => 1 / (2 + load(groups[at])) - times[keyOf(groups[at])])],
  };
}

/**
 * Games between seeming equals give the order, and say little of how far apart the ratings lie. So some meetings are
 * across the gap that tells most of that: every second one at first, and ever fewer as the bots' meetings add up.
 */
const gapOf = (meetings: number, meetingsOfABot: number): number =>
  meetings % (2 + Math.floor(meetingsOfABot / 2)) === 0 ? 2.4 : 0;

/**
 * The bot whose place is most in doubt, with those against whom a game tells most. A game shrinks a rating's standard
 * error by about its cube, and that puts more pairs in order where more bots are near.
 */
function byDoubt(strengths: Float64Array, players: number): Planner {
  const size = strengths.length;
  const met = new Encounters(size);
  const information = Array.from(strengths, (own) => strengths.map((other) => informationAt(own - other)));
  // The rating of a bot that loses or wins everything stays in doubt for ever, but no game would tell much of it.
  const mostTold = information.map((row, bot) => Math.max(...row.with(bot, 0)));
  const varianceOf = (bot: number): number =>
    1 /
    met.rows[bot].reduce(
      (sum, times, other) => sum + (times * information[bot][other]) / (players - 1),
      priorPrecision,
    );
  let variances: Float64Array | undefined;
  let crowds: Float64Array;

  return {
    count(group, matches) {
      met.count(group, matches);
      if (variances) for (const bot of group) variances[bot] = varianceOf(bot);
    },
    choose() {
      if (!variances) crowds = crowdsAround(strengths, (variances = strengths.map((_, bot) => varianceOf(bot))));
      const spread = variances;
      const gain = (bot: number, told: number): number =>
        (crowds[bot] * spread[bot] ** 1.5 * told) / (1 + spread[bot] * told);
      const group = [best(size, (bot) => gain(bot, mostTold[bot]))];
      const seats = met.games.reduce((sum, games) => sum + games);
      const gap = gapOf(Math.floor(seats / players ** 2), seats / players / size);
      const merit = (bot: number): number =>
        group.reduce((sum, other) => {
          const blur = 1 + (Math.PI * (spread[bot] + spread[other])) / 8;
          const told = informationAt((Math.abs(strengths[bot] - strengths[other]) - gap) / Math.sqrt(blur)) / blur;
          // A bot may have one opponent's measure and no other's, so a new opponent is worth more.
          const repeats = met.rows[bot][other] / (players + Math.min(met.games[bot], met.games[other]));
          return sum + (gain(bot, told) + gain(other, told)) * (1 - repeats);
        }, 0);
      while (group.length < players) group.push(best(size, merit, group));
      return group;
    },
  };
}

/** How thickly the other bots lie around each. One that is far from all still gets some games, to narrow its interval. */
function crowdsAround(strengths: Float64Array, variances: Float64Array): Float64Array {
  const crowds = strengths.map((own, bot) =>
    strengths.reduce((sum, strength, other) => {
      const variance = variances[bot] + variances[other];
      return other === bot ? sum : sum + Math.exp(-((own - strength) ** 2) / (2 * variance)) / Math.sqrt(variance);
    }, 0),
  );
  const least = crowds.reduce((sum, crowd) => sum + crowd, 1) / crowds.length / 20;
  return crowds.map((crowd) => crowd + least);
}
