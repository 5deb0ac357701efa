// Games are not independent. Deterministic bots repeat themselves in the other seat, a test may suit a bot, and the
// pairs of one match share its luck. So each bot's results are summed test by test, and how widely those sums scatter
// says how many of its games are worth one independent game.
import { chanceOf, partsOfGame, partsOfPair, total } from './fit.ts';
import type { BotId, RatedMatch } from './match.ts';

/** Until a bot's games show otherwise, all of them on one test count as one. This belief weighs as 12 even games. */
const wariness = 3;

/** Rounded so that sums of them are exact, and so the same in any order. */
const summable = (value: number): number => Math.round(value * 2 ** 24) / 2 ** 24;

/** The fit leans towards each of a bot's first few tests so far that they show no scatter. */
const testsUsedUp = 3;

/** How many games tell as much as one independent game without draws. */
export interface GamesPerEvidence {
  /** For each bot. It errs on the side of too many, until the bot has played a good deal. */
  own: Float64Array;
  /** For all together, which is known much sooner. */
  common: number;
}

export function gamesPerEvidence<Bot extends BotId>(
  places: Map<Bot, number>,
  matches: readonly RatedMatch<Bot>[],
  strengths: Float64Array,
): GamesPerEvidence {
  // The matches of each test, as a chain from its last to its first.
  const lastOn = new Map<string | number, number>();
  const before = new Int32Array(matches.length);
  matches.forEach(({ test }, at) => {
    before[at] = lastOn.get(test) ?? -1;
    lastOn.set(test, at);
  });

  const sums = (): Float64Array => new Float64Array(places.size);
  const [surprise, partsHere] = [sums(), sums()];
  const [scatter, expected, tests, parts, squaredParts] = [sums(), sums(), sums(), sums(), sums()];
  const seated: number[] = [];
  let scatterApart = 0;
  for (const last of lastOn.values()) {
    const present: number[] = [];
    for (let at = last; at >= 0; at = before[at]) {
      const { players, ranks } = matches[at];
      const share = partsOfPair(players.length);
      for (let seat = 0; seat < players.length; seat++) seated[seat] = places.get(players[seat]) ?? -1;
      for (let seat = 0; seat < players.length; seat++)
        for (let other = 0; other < players.length; other++) {
          const [bot, rival] = [seated[seat], seated[other]];
          if (bot < 0 || rival < 0 || bot === rival) continue;
          const chance = chanceOf(strengths[bot] - strengths[rival]);
          const won = (1 + Math.sign(ranks[other] - ranks[seat])) / 2;
          if (partsHere[bot] === 0) present.push(bot);
          partsHere[bot] += share;
          surprise[bot] += summable(((won - chance) * share) / partsOfGame);
          scatterApart += summable(((won - chance) ** 2 * share) / partsOfGame);
          expected[bot] += summable((chance * (1 - chance) * share) / partsOfGame);
        }
    }
    for (const bot of present) {
      scatter[bot] += summable(surprise[bot] ** 2);
      tests[bot]++;
      parts[bot] += partsHere[bot];
      squaredParts[bot] += partsHere[bot] ** 2;
      surprise[bot] = partsHere[bot] = 0;
    }
  }
  const own = scatter.map((seen, bot) => {
    const gamesOnATest = squaredParts[bot] / parts[bot] / partsOfGame;
    // The fit has used up one test's worth of the scatter.
    return (seen + wariness * gamesOnATest) / (expected[bot] * (1 - 1 / tests[bot]) + wariness);
  });

  const gamesOnATest = total(squaredParts) / total(parts) / partsOfGame;
  const seen = (total(scatter) + wariness * gamesOnATest) / (scatterApart + wariness);
  const usedUp = Math.min(1, (testsUsedUp * places.size) / total(tests));
  // This ratio is blind to draws, which the bots' own figures allow for.
  return { own, common: Math.min(seen / (1 - usedUp + (usedUp * seen) / gamesOnATest), total(own) / places.size) };
}
