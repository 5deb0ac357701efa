import { describe, expect, it } from 'vitest';
import { Random } from '../games/random.ts';
import { crossTable, nextMeetings, rate, type RatedMatch, roundRobin, seatings } from './index.ts';
import { arena, covered, misordered, playLeague, trueRatings, withStray, type World } from './testing/simulate.ts';

let tests = 0;
const times = (count: number, players: string, ranks: number[]): RatedMatch[] =>
  Array.from({ length: count }, () => ({ test: tests++, players: [...players], ranks }));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

describe('ratings', () => {
  it('puts three wins in four 191 Elo apart, a draw being half a win', () => {
    const [a, b] = rate('ab', [...times(600, 'ab', [1, 2]), ...times(300, 'ba', [1, 1]), ...times(100, 'ba', [1, 2])]);
    expect(a).toMatchObject({ bot: 'a', rank: 1, games: 1000, wins: 600, draws: 300, losses: 100 });
    expect(a.rating - b.rating).toBeCloseTo(400 * Math.log10(3), 0);
    expect(a.rating + b.rating).toBe(0);
    expect(a.share).toBeCloseTo(0.75, 3);
  });

  it('is finite for a bot that wins everything, and sure that it is ahead', () => {
    const [a, b] = rate('ab', times(20, 'ab', [1, 2]));
    expect(a.high).toBeLessThan(1500);
    expect(a.low).toBeGreaterThan(b.high);
    expect(a.high - a.rating).toBeGreaterThan(a.rating - a.low);
  });

  it('is sure that the first of many in a strict order is above their mean, and the last below', () => {
    const truth = Array.from({ length: 20 }, (_, bot) => 1e5 * bot);
    const rows = rate(truth.keys(), playLeague({ truth, players: 2, repeats: 1 }, 1000, new Random('strict')));
    expect(rows.map(({ bot }) => bot)).toEqual([...truth.keys()].reverse());
    expect(rows[0].low).toBeGreaterThan(0);
    expect(rows[19].high).toBeLessThan(0);
  });

  it('lists a bot without games last, and lets it change nothing', () => {
    const matches = [...times(9, 'bc', [1, 2]), ...times(3, 'bc', [2, 1])];
    const rows = rate('abc', matches);
    expect(rows.slice(0, 2)).toEqual(rate('bc', matches));
    expect(rows[2]).toMatchObject({ bot: 'a', rank: 3, rating: 0, share: 0, games: 0 });
    expect(rate('', [])).toEqual([]);
  });

  it('does not claim to know how bots compare that are linked by no games', () => {
    for (const row of rate('abcd', [...times(500, 'ab', [1, 1]), ...times(500, 'cd', [1, 1])])) {
      expect(row).toMatchObject({ rank: 1, rating: 0 });
      expect(row.high).toBeGreaterThan(400);
    }
  });

  it('learns nothing from one test played again and again', () => {
    const once = [...times(6, 'ab', [1, 2]), ...times(4, 'ab', [2, 1])];
    const width = (matches: RatedMatch[]) => rate('ab', matches)[0].high - rate('ab', matches)[0].low;
    expect(width(Array.from({ length: 50 }, () => once).flat())).toBeGreaterThan(0.99 * width(once));
  });

  it('counts a game of three once for each player, and pair by pair in the cross table', () => {
    const matches = [{ test: 0, players: [...'abc'], ranks: [1, 1, 3], faults: [false, false, true] }];
    expect(rate('abc', matches)).toMatchObject([
      { rank: 1, games: 1, draws: 1 },
      { rank: 1, games: 1, draws: 1 },
      { rank: 3, games: 1, losses: 1, faults: 1 },
    ]);
    expect(crossTable([...'abc'], matches)[0]).toMatchObject([{ draws: 0 }, { draws: 1 }, { wins: 1 }]);
  });

  it('counts a game once for a bot that has two seats in it, by the better of them', () => {
    const matches = [
      { test: 0, players: [...'aba'], ranks: [3, 2, 1], faults: [true, false, false] },
      { test: 0, players: [...'aab'], ranks: [1, 1, 3] },
      { test: 0, players: [...'bba'], ranks: [3, 1, 1] },
    ];
    expect(rate('ab', matches)).toMatchObject([
      { bot: 'a', games: 3, wins: 2, draws: 1, losses: 0, faults: 1 },
      { bot: 'b', games: 3, wins: 0, draws: 1, losses: 2, faults: 0 },
    ]);
    expect(crossTable([...'ab'], matches)[0][1]).toEqual({ wins: 2, draws: 1, losses: 0 });
  });

  it('gives the same bits, and the same next meetings, in any order', () => {
    const random = new Random('order');
    const truth = trueRatings(random, 14, 300);
    const bots = [...truth.keys()];
    const matches = [2, 4, 7].flatMap((players) => playLeague({ truth, players, repeats: 0.5 }, 200, random));
    const [rows, next] = [rate(bots, matches), nextMeetings({ bots, players: 3, matches }, 5)];
    expect(rate(random.shuffle(bots), random.shuffle(matches))).toEqual(rows);
    expect(nextMeetings({ bots, players: 3, matches }, 5)).toEqual(next);
  });

  it.each([
    [2, 0],
    [2, 1],
    [4, 1],
  ])('covers the truth with %i players, whose seatings repeat with a chance of %i', (players, repeats) => {
    const shares = Array.from({ length: 150 }, (_, seed) => {
      const random = new Random('cover', String(seed));
      const world = { truth: trueRatings(random, 6, 200), players, repeats };
      return covered(world, playLeague(world, 240, random));
    });
    expect(mean(shares)).toBeGreaterThan(0.93);
    expect(mean(shares)).toBeLessThan(0.99);
  });
});

describe('pairing', () => {
  it.each([
    ['stretch', 200, 0.5, 1500],
    ['shrink', 400, 0, 200],
    ['shrink', 400, 0, 500],
  ])(
    'does not %s the ratings of many bots, although their results choose it (%i Elo, %d, %i games)',
    (_, deviation, repeats, games) => {
      const shares = [0, 1, 2, 3, 4, 5].map((seed) => {
        const random = new Random('stretch', String(seed));
        const world = { truth: trueRatings(random, 50, deviation), players: 2, repeats };
        return covered(world, playLeague(world, games, random));
      });
      expect(mean(shares)).toBeGreaterThan(0.93);
    },
  );

  it.each([700, -700])('does not draw a bot %i Elo from a close field into it', (far) => {
    const rows = [0, 1, 2, 3, 4, 5].map((seed) => {
      const random = new Random('stray', String(seed));
      const truth = withStray(random, 40, 80, far);
      const matches = playLeague({ truth, players: 2, repeats: 0 }, 1500, random);
      return rate(truth.keys(), matches).find(({ bot }) => bot === 0)!;
    });
    // One that wins every game may be rated further out, as it is in a small field.
    expect(mean(rows.map(({ rating }) => rating)) / far).toBeGreaterThan(0.8);
    expect(rows.filter(({ low, high }) => low < far && far < high).length).toBeGreaterThanOrEqual(5);
  });

  const names = (groups: (string | number)[][]) => groups.map((group) => group.toSorted().join('')).sort();

  it('plays a round robin among few, whatever is in flight', () => {
    const pending: string[][] = [];
    const league = { bots: [...'abcd'], players: 2, matches: [], pending };
    for (let meeting = 0; meeting < 6; meeting++) pending.push(...seatings(nextMeetings(league)[0]));
    expect(names(pending).join(' ')).toBe('ab ab ac ac ad ad bc bc bd bd cd cd');
    expect(names(nextMeetings({ ...league, bots: [...'abcde'] }, 4))).toEqual(['ae', 'be', 'ce', 'de']);
    expect(nextMeetings({ ...league, players: 5 })).toEqual([]);
  });

  it('has everyone meet everyone in a round robin of four seats, in few meetings', () => {
    const groups = roundRobin([...Array(30).keys()], 4);
    const pairs = groups.flatMap((group) => group.flatMap((a) => group.filter((b) => a < b).map((b) => `${a} ${b}`)));
    expect(new Set(pairs).size).toBe(435);
    expect(groups.length).toBeLessThan(110);
    expect(roundRobin([...'abcde'], 3)).toHaveLength(10);
  });

  it('orders 100 bots of a wide field as well as random pairing does, in half the games', () => {
    const wrong = (pairing: 'planned' | 'random', games: number) =>
      [0, 1, 2, 3].map((seed) => {
        const random = new Random('many', String(seed));
        const world = { truth: trueRatings(random, 100, 600), players: 2, repeats: 0 };
        return misordered(world, playLeague(world, games, random, pairing));
      });
    expect(mean(wrong('planned', 3000))).toBeLessThan(0.95 * mean(wrong('random', 6000)));
  });

  it.each([-1e4, 1e4])('gives a bot whose every result is foregone less than its share (%i)', (far) => {
    const random = new Random('foregone');
    const matches = playLeague({ truth: [far, ...trueRatings(random, 19, 200)], players: 2, repeats: 0 }, 1000, random);
    expect(matches.filter(({ players }) => players.includes(0)).length).toBeLessThan(100);
  });

  it('finds a newcomer its place in few games', () => {
    const random = new Random('newcomer');
    const world: World = { truth: trueRatings(random, 40, 300), players: 2, repeats: 0 };
    const matches = playLeague(world, 3000, random);
    world.truth.push(450);
    const [bots, play] = [[...world.truth.keys()], arena(world, random)];
    for (let meeting = 0; meeting < 20; meeting++) {
      const [group] = nextMeetings({ bots, players: 2, matches });
      expect(group).toContain(40);
      matches.push(...play(group).map((match) => ({ ...match, test: `new ${meeting}` })));
    }
    expect(Math.abs(rate(bots, matches).find(({ bot }) => bot === 40)!.rating - 450)).toBeLessThan(150);
  });
});
