// Which games a contest wants. Each plan follows from the bots and the games that it is given, and from nothing else.
import { Random } from '../../games/random.ts';
import { nextMeetings, type RatedMatch, roundRobin, seatings } from '../../ratings/index.ts';
import type { Game, LadderTerms, PlannedGame } from '../facts.ts';

/** The same for all the seatings of one meeting, and for no other game. */
export const meetingOf = ({ final, round, bots }: PlannedGame): string =>
  `${final ?? 'ladder'}/${round}/${[...new Set(bots)].sort((a, b) => a - b).join('-')}`;

export const keyOf = (game: PlannedGame): string => `${meetingOf(game)}/${game.bots.join('-')}`;

/** Which of the host's own fields, if there are any. The final takes each in turn, and the ladder begins with any. */
export function fieldOf({ fields }: LadderTerms, { final, round, bots }: PlannedGame): number | undefined {
  return fields && (round + (final === null ? bots.reduce((sum, bot) => sum + bot) : 0)) % fields;
}

/** Games on one field may repeat each other, whichever meeting they are of. */
export const asRated = (terms: LadderTerms, games: readonly Game[]): RatedMatch<number>[] =>
  games.flatMap((game) => {
    const { bots: players, ranks, faults } = game;
    return ranks ? [{ test: fieldOf(terms, game) ?? meetingOf(game), players, ranks, faults }] : [];
  });

/** Where there are too few bots, some play in several seats. */
const filled = (bots: readonly number[], seats: number, from = 0): number[] =>
  Array.from({ length: seats }, (_, seat) => bots[(from + seat) % bots.length]);

const shortHanded = (bots: readonly number[], seats: number): number[][] =>
  bots.length < 2 ? [] : bots.map((_, from) => filled(bots, seats, from));

/** Each meeting in every seating, and none twice. */
function gamesOf(meetings: PlannedGame[]): PlannedGame[] {
  const games = meetings.flatMap((meeting) => seatings(meeting.bots).map((bots) => ({ ...meeting, bots })));
  return [...new Map(games.map((game) => [keyOf(game), game])).values()];
}

/** Round robins, as many as give each bot its games, or one on each of the host's own fields. The bots' order seats them. */
export function finalPlan(terms: LadderTerms, bots: readonly number[], final: number): PlannedGame[] {
  const groups =
    bots.length < terms.players
      ? shortHanded(bots, terms.players)
      : roundRobin([...bots.keys()], terms.players).map((places) => places.map((place) => bots[place]));
  const inRound = (round: number): PlannedGame[] =>
    gamesOf(
      // Rotating the seats keeps everyone's neighbours, so those change from round to round.
      groups.map((group) => ({
        final,
        round,
        bots: round > 0 && group.length > 2 ? new Random('seats', String(round)).shuffle([...group]) : group,
      })),
    );
  const first = inRound(0);
  if (first.length === 0) return [];
  const each = (first.length * Math.min(terms.players, bots.length)) / bots.length;
  const rounds = terms.fields ?? Math.ceil(terms.games / each);
  return [...first, ...Array.from({ length: rounds - 1 }, (_, round) => inRound(round + 1)).flat()];
}

/**
 * The pairing may never give many games to a bot whose place is clear, or that came late. So each that has less than a
 * quarter of its games gets a meeting more, with those that it has met least.
 */
function catchingUp({ players, games }: LadderTerms, counts: Map<number, number>, played: readonly Game[]): number[][] {
  const countOf = (bot: number): number => counts.get(bot) ?? 0;
  const seated = new Set<number>();
  return [...counts.keys()].flatMap((bot) => {
    if (countOf(bot) >= games / 4 || seated.has(bot)) return [];
    const met = played.flatMap(({ bots }) => (bots.includes(bot) ? bots : []));
    const timesMet = (other: number): number => met.filter((one) => one === other).length;
    const others = [...counts.keys()]
      .filter((other) => other !== bot)
      .sort((a, b) => timesMet(a) - timesMet(b) || countOf(a) - countOf(b));
    const group = [bot, ...filled(others, players - 1)];
    for (const one of group) seated.add(one);
    return [group];
  });
}

/** The ladder's next games, once the last are played. With none it rests, until another bot comes. */
export function ladderPlan(terms: LadderTerms, bots: readonly number[], all: readonly Game[]): PlannedGame[] {
  if (bots.length < 2) return [];
  const counts = new Map(bots.map((bot) => [bot, 0]));
  const rounds = new Map<string, number>();
  const companyOf = (seated: readonly number[]): string => meetingOf({ final: null, round: 0, bots: seated });
  const games = all.filter(({ final, round, bots: seated }) => {
    const present = new Set(seated.filter((bot) => counts.has(bot)));
    if (final !== null || present.size < 2) return false;
    for (const bot of present) counts.set(bot, (counts.get(bot) ?? 0) + 1);
    rounds.set(companyOf(seated), Math.max(rounds.get(companyOf(seated)) ?? 0, round + 1));
    return true;
  });
  const { players } = terms;
  const owed = terms.games * bots.length - [...counts.values()].reduce((sum, count) => sum + count);
  const pending = games.flatMap((game) => (game.ranks ? [] : [game.bots]));
  // A meeting gives each of its players a game from each seat.
  const batch = Math.min(Math.max(2, bots.length >> 1), Math.ceil(owed / players ** 2));
  const groups =
    owed <= 0
      ? catchingUp(terms, counts, games)
      : bots.length < players
        ? shortHanded(bots, players)
        : nextMeetings({ bots, players, matches: asRated(terms, games), pending }, batch);
  return gamesOf(
    groups.map((group) => {
      const round = rounds.get(companyOf(group)) ?? 0;
      rounds.set(companyOf(group), round + 1);
      return { final: null, round, bots: group };
    }),
  );
}

/** The games of a bot that the others must not learn of. It meets them in turn, whatever the results. */
export function guestPlan({ players, games }: LadderTerms, guest: number, others: readonly number[]): PlannedGame[] {
  if (others.length === 0) return [];
  const order = new Random('guest').shuffle([...others]);
  return gamesOf(
    Array.from({ length: Math.ceil(games / players) }, (_, round) => ({
      final: null,
      round,
      bots: [guest, ...filled(order, players - 1, round * (players - 1))],
    })),
  );
}
