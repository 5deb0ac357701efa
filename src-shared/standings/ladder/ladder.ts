// One game of several players, as one view of the contest knows it. A game is known only if all its bots are, so the
// board's gate, which drops a frozen submission's result, drops that bot's games too.
import { expectedShare, rate, type Rating } from '../../ratings/index.ts';
import type { Attempt, Entrant, Game, LadderTerms, PlannedGame, Team } from '../facts.ts';
import { isJudged, type JudgedAttempt } from '../rules/rule.ts';
import type { LadderProgress } from '../table.ts';
import { asRated, finalPlan, keyOf } from './plans.ts';

export interface Bot {
  id: number;
  submission: number;
  team: Team;
}

/** A team's submissions to the problem, earliest first. */
export interface Entry {
  team: Team;
  attempts: readonly Attempt[];
}

/** How a bot stands. It has no points before its first game, unless there is no one to play. */
export interface Place {
  bot: Bot;
  rating: Rating<number> | null;
  points: number | null;
}

interface Final {
  edition: number;
  played: Game[];
  left: PlannedGame[];
}

interface Table {
  places: Place[];
  /** The bots of the places, and their yardsticks. */
  rated: number[];
  games: Game[];
}

/** The team's latest bot that passed its check, or a later result that the host has set by hand. */
export const standingAttempt = (attempts: readonly Attempt[]): JudgedAttempt | undefined =>
  attempts
    .filter(isJudged)
    .findLast(({ result }) => result.bot || (result.costs.length === 0 && result.verdict !== 'CE'));

const hasMet = ({ bots, ranks }: Game, bot: number, isOther: (other: number) => boolean): boolean =>
  ranks !== null && bots.includes(bot) && bots.some((other) => other !== bot && isOther(other));

export class Ladder {
  readonly terms: LadderTerms;
  /** Every bot that is or was on the ladder, by its id. */
  readonly bots = new Map<number, Bot>();
  /** Each team's latest. */
  readonly lineUp: Bot[] = [];
  /** Hidden teams' latest. They play the others, and move no one. */
  readonly guests: Bot[] = [];
  /** Among `bots`. */
  readonly games: Game[];
  private readonly all: readonly Game[];
  private readonly isWaiting: boolean;
  private readonly teams = new Map<string, Team>();
  private readonly visits = new Map<number, Omit<Place, 'bot'>>();
  private cache: { final?: Final; progress?: LadderProgress; table?: Table } = {};

  /** Who plays whom in the final hangs on the frozen bots, so a `frozen` view knows none of it. */
  constructor(terms: LadderTerms, entries: Iterable<Entry>, games: readonly Game[], frozen: boolean) {
    this.terms = terms;
    let isWaiting = false;
    for (const { team, attempts } of entries) {
      this.teams.set(team.id, team);
      if (team.status === 'disqualified') continue;
      const own = attempts.flatMap(({ id, result }) =>
        result?.bot ? [{ id: result.bot.id, submission: id, team }] : [],
      );
      const latest = standingAttempt(attempts)?.result.bot ? own.slice(-1) : [];
      (team.status === 'hidden' ? this.guests : this.lineUp).push(...latest);
      if (team.status === 'hidden') continue;
      for (const bot of own) this.bots.set(bot.id, bot);
      isWaiting ||= attempts.length > 0 && !isJudged(attempts[attempts.length - 1]);
    }
    this.isWaiting = isWaiting;
    this.lineUp.sort((a, b) => a.id - b.id);
    this.all = frozen ? games.filter(({ final }) => final === null) : games;
    this.games = this.all.filter(({ bots }) => bots.every((bot) => this.bots.has(bot)));
  }

  /** A final's fields are fresh only for the submissions up to its edition, so a later one calls for another. */
  get final(): Final {
    if (this.cache.final) return this.cache.final;
    const newest = Math.max(0, ...this.lineUp.map(({ submission }) => submission));
    const begun = new Set(this.games.flatMap(({ final }) => (final !== null && final >= newest ? final : [])));
    const edition = begun.size > 0 ? Math.min(...begun) : newest;
    const known = new Map(this.games.filter(({ final }) => final === edition).map((game) => [keyOf(game), game]));
    const finalOf = (order: Bot[]): Final => {
      const final: Final = { edition, played: [], left: [] };
      const bots = order.map(({ id }) => id);
      for (const planned of finalPlan(this.terms, bots, edition)) {
        const game = known.get(keyOf(planned));
        if (game) final.played.push(game);
        else final.left.push(planned);
      }
      return final;
    };
    // A rejudge gives a bot a new id, and must not give it other seats or company.
    const order = this.lineUp.toSorted((a, b) => a.submission - b.submission);
    const final = finalOf(order);
    // Version 0.3.0 seated them by id. A final that has got further in that order keeps to it.
    const mayDiffer = this.terms.players > 2 && order.some((bot, at) => bot !== this.lineUp[at]);
    const byId = mayDiffer ? finalOf(this.lineUp) : final;
    return (this.cache.final = byId.played.length > final.played.length ? byId : final);
  }

  get progress(): LadderProgress {
    return (this.cache.progress ??= this.findProgress());
  }

  private findProgress(): LadderProgress {
    if (this.lineUp.length < 2) return { stage: 'alone' };
    if (this.games.every(({ final }) => final === null) || this.final.played.length === 0) return { stage: 'ladder' };
    const { played, left } = this.final;
    const isSettled = this.isDecided && !this.isWaiting;
    return { stage: isSettled ? 'settled' : 'final', played: played.length, total: played.length + left.length };
  }

  /** A place for each team of the line-up, best first. */
  get places(): Place[] {
    return this.table.places;
  }

  /** The games that the places rest on. */
  get counted(): Game[] {
    return this.table.games;
  }

  /** Those of one bot against bots that this view knows. It may be a hidden one, or its reader's own frozen one. */
  gamesOf(bot: number): Game[] {
    return this.all.filter(({ bots }) => bots.includes(bot) && bots.every((id) => id === bot || this.bots.has(id)));
  }

  /** A bot that has been replaced has no points. One that is not on the ladder is rated beside it. */
  placeOf({ id, team }: Entrant): Omit<Place, 'bot'> {
    const none = { rating: null, points: null };
    if (this.bots.has(id)) return this.places.find(({ bot }) => bot.id === id) ?? none;
    const known = this.visits.get(id);
    if (known) return known;
    const { places, rated, games } = this.table;
    const own = this.gamesOf(id).filter((game) => hasMet(game, id, (other) => rated.includes(other)));
    if (own.length === 0) return none;
    const ratings = new Map(rate([...rated, id], asRated(this.terms, [...games, ...own])).map((row) => [row.bot, row]));
    const field = places.flatMap(({ bot }) => (ratings.get(bot.id)?.games ? [bot] : []));
    const visit = standing(id, this.teams.get(team) ?? { id: team, status: 'ranked' }, field, ratings);
    this.visits.set(id, visit);
    return visit;
  }

  private get isDecided(): boolean {
    if (this.games.every(({ final }) => final === null)) return false;
    const { played, left } = this.final;
    const ranked = new Set(played.flatMap(({ bots, ranks }) => (ranks ? bots : [])));
    return left.length === 0 && played.length > 0 && ranked.size === this.lineUp.length;
  }

  private get table(): Table {
    if (this.cache.table) return this.cache.table;
    const pool = (this.isDecided ? this.final.played : this.games).filter(({ ranks }) => ranks !== null);
    const hasPlayed = new Set(pool.flatMap(({ bots }) => bots));
    const versions = Map.groupBy(this.bots.values(), ({ team }) => team.id);
    // Until a new bot's first game is over, the one before it stands in.
    const shown = this.lineUp.map((bot) => versions.get(bot.team.id)?.findLast(({ id }) => hasPlayed.has(id)) ?? bot);
    const rated = withYardsticks(shown, [...versions.values()], pool);
    const games = pool.filter(({ bots }) => new Set(bots.filter((bot) => rated.has(bot))).size > 1);
    const ratings = new Map(rate(rated, asRated(this.terms, games)).map((row) => [row.bot, row]));
    const field = shown.filter(({ id }) => ratings.get(id)?.games);
    const places = shown.map((bot): Place => {
      if (shown.length === 1) return { bot: this.lineUp[0], rating: null, points: 100 };
      return {
        bot,
        ...(field.includes(bot) ? standing(bot.id, bot.team, field, ratings) : { rating: null, points: null }),
      };
    });
    const strength = ({ rating }: Place): number => rating?.rating ?? -Number.MAX_VALUE;
    places.sort((a, b) => strength(b) - strength(a) || a.bot.id - b.bot.id);
    return (this.cache.table = { places, rated: [...rated], games });
  }
}

/** Two bots that have not met are compared through those that both have: of each team, the earlier bot that has played them most. */
function withYardsticks(shown: Bot[], versions: Bot[][], games: Game[]): Set<number> {
  const present = new Set(shown.map(({ id }) => id));
  const met = new Map<number, number>();
  for (const { bots } of games) {
    if (!bots.some((bot) => present.has(bot))) continue;
    for (const bot of bots) if (!present.has(bot)) met.set(bot, (met.get(bot) ?? 0) + 1);
  }
  const times = ({ id }: Bot): number => met.get(id) ?? 0;
  const earlier = versions.flatMap(
    (own) => own.filter(times).sort((a, b) => times(b) - times(a) || b.id - a.id)[0]?.id ?? [],
  );
  return new Set([...present, ...earlier]);
}

/**
 * A ranked bot does not meet itself, and one that is only listed beside them would, in an equal. So that it stands where
 * its rating does, it is spared half a win.
 */
function shareBeside(rating: number, ranked: number[]): number {
  const wins = expectedShare(rating, ranked) * ranked.length - 0.5;
  return Math.min(1, Math.max(0, wins / (ranked.length - 1)));
}

/** The field is the other ranked teams' bots. The unranked fill it where there are too few. */
function standing(
  id: number,
  team: Pick<Team, 'id' | 'status'>,
  bots: Bot[],
  ratings: Map<number, Rating<number>>,
): Omit<Place, 'bot'> {
  const own = ratings.get(id) as Rating<number>;
  const ratingOf = (bot: Bot): number => ratings.get(bot.id)?.rating ?? 0;
  const others = bots.filter((bot) => bot.team.id !== team.id);
  const ranked = others.filter((bot) => bot.team.status === 'ranked');
  const isBeside = team.status !== 'ranked';
  const field = ranked.length > Number(isBeside) ? ranked : others;
  const share = isBeside && field === ranked ? shareBeside : expectedShare;
  // The scale's 0 is the mean of the bots on show, without their yardsticks.
  const mean = bots.reduce((sum, bot) => sum + ratingOf(bot), 0) / Math.max(1, bots.length);
  return {
    rating: { ...own, rating: own.rating - mean, low: own.low - mean, high: own.high - mean },
    points: field.length > 0 ? 100 * share(own.rating, field.map(ratingOf)) : null,
  };
}
