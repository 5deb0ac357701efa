// Seeded simulations with made-up bots whose true ratings are known. Only the last figure depends on the machine.
import { type Duel, playDuel } from '../../src-shared/compare/testing/duels.ts';
import { formatMs, formatNumber } from '../../src-shared/format.ts';
import { Random } from '../../src-shared/games/random.ts';
import { eloPerStrength, informationAt } from '../../src-shared/ratings/fit.ts';
import { rate } from '../../src-shared/ratings/index.ts';
import { covered, misordered, playLeague, trueRatings, withStray } from '../../src-shared/ratings/testing/simulate.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The mean of a figure over so many seeds. */
const over = (seeds: number, figure: (random: Random) => number): number =>
  mean(Array.from({ length: seeds }, (_, seed) => figure(new Random('benchmark', String(seed)))));

function coverage(bench: Bench): void {
  for (const [bots, players, games, repeats, seeds, deviation = 300] of [
    [2, 2, 40, 1, 1000],
    [6, 2, 300, 0, 400],
    [6, 2, 300, 1, 400],
    [8, 4, 280, 0.5, 300],
    [15, 2, 150, 1, 200, 500],
    [15, 2, 750, 1, 100],
    [30, 4, 752, 0.5, 50],
    [100, 2, 400, 0, 40, 400],
    [100, 2, 1000, 0, 40, 400],
    [100, 2, 1500, 1, 40],
    [100, 2, 5000, 0.5, 20],
    [100, 2, 5000, 1, 20, 100],
    [100, 2, 5000, 1, 20, 600],
  ]) {
    const share = over(seeds, (random) => {
      const world = { truth: trueRatings(random, bots, deviation), players, repeats };
      return covered(world, playLeague(world, games, random));
    });
    const detail = `${seeds} leagues of ${games} games of ${players}; a test's seatings end alike ${100 * repeats}% of the time`;
    bench.check(
      `% of intervals that hold the truth, ${bots} bots spread by ${deviation} Elo`,
      100 * share,
      { atLeast: 93 },
      detail,
    );
  }
}

function strays(bench: Bench): void {
  for (const [bots, games, deviation, far] of [
    [30, 1500, 50, 600],
    [100, 5000, 100, 700],
  ]) {
    const rows = Array.from({ length: 40 }, (_, seed) => {
      const random = new Random('stray', String(seed));
      const truth = withStray(random, bots, deviation, far);
      const matches = playLeague({ truth, players: 2, repeats: 0.5 }, games, random);
      return rate(truth.keys(), matches).filter(({ bot }) => bot === 0)[0];
    });
    const held = rows.filter(({ low, high }) => low <= far && far <= high).length;
    bench.note(
      `one of ${bots} bots ${far} Elo above a field spread by ${deviation}: rated ${Math.round(mean(rows.map(({ rating }) => rating)))} on average, and its interval holds in ${held} of ${rows.length} leagues`,
    );
  }
}

/** How many times more a game between equals tells than a random one does, which bounds what pairing can save. */
function ceiling(truth: number[]): number {
  const told = truth.flatMap((a, at) => truth.slice(0, at).map((b) => informationAt((a - b) / eloPerStrength)));
  return informationAt(0) / mean(told);
}

function pairing(bench: Bench): void {
  const [seeds, games] = [60, 10_000];
  for (const deviation of [200, 300, 400, 600]) {
    const wrong = (count: number, how: 'planned' | 'random'): number =>
      over(seeds, (random) => {
        const world = { truth: trueRatings(random, 100, deviation), players: 2, repeats: 0 };
        return 100 * misordered(world, playLeague(world, count, random, how));
      });
    const [planned, random] = [wrong(games / 2, 'planned'), wrong(games, 'random')];
    const most = over(seeds, (random) => ceiling(trueRatings(random, 100, deviation)));
    bench.check(
      `pairs out of order after half the games, over random pairing's, 100 bots spread by ${deviation} Elo`,
      planned / random,
      { atMost: 1 },
      `${planned.toFixed(2)}% after ${formatNumber(games / 2)} games and ${random.toFixed(2)}% after ${formatNumber(games)}, in ${seeds} leagues; an even game tells ${most.toFixed(1)} times what a random one does`,
    );
  }
}

function falseWinners(bench: Bench): void {
  const duels: [string, Duel][] = [
    ['head to head', {}],
    ['head to head, deterministic', { repeats: true }],
    ['head to head, three seats, the first worth 200 Elo', { seats: 3, firstSeat: 200 }],
    ['against two opponents', { opponents: 2, repeats: true }],
    ['seven tests', { repeats: true, runs: 7 }],
  ];
  for (const [name, duel] of duels) {
    const share = over(1000, (random) => Number(playDuel(duel, random).winner !== null));
    bench.check(`% of 1,000 comparisons of equal bots with a winner, ${name}`, 100 * share, { atMost: 5 });
  }
  for (const edge of [50, 100, 200]) {
    const results = Array.from({ length: 200 }, (_, seed) => playDuel({ edge }, new Random('edge', String(seed))));
    const found = results.filter(({ winner }) => winner === 'b').length / 2;
    bench.note(
      `${edge} Elo ahead: found in ${found}%, after a median of ${median(results.map(({ runs }) => runs))} tests`,
    );
  }
}

async function growth(bench: Bench): Promise<void> {
  const random = new Random('growth');
  const truth = trueRatings(random, 1000, 300);
  const matches = playLeague({ truth, players: 2, repeats: 0 }, 1_000_000, random, 'random');
  const some = matches.slice(0, 100_000);
  const [few, many]: number[][] = [[], []];
  for (let turn = 0; turn < 3; turn++) {
    few.push(await timed(() => rate(truth.keys(), some)));
    many.push(await timed(() => rate(truth.keys(), matches)));
  }
  const detail = `${formatMs(median(many))} and ${formatMs(median(few))}`;
  bench.check(
    'rating 1,000 bots from a million matches over 100,000',
    median(many) / median(few),
    { atMost: 12 },
    detail,
  );
}

/** `--only NAME` runs one part. */
const suite: Suite = async (bench) => {
  for (const [, part] of bench.chosen('only', { coverage, strays, pairing, falseWinners, growth })) await part(bench);
};

export default suite;
