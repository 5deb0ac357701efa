import type { Attempt, Game, LadderTerms, Team } from '../facts.ts';
import { Field } from '../field.ts';
import { isJudged, plainCell } from '../rules/rule.ts';
import { type Cell, isProvisional } from '../table.ts';
import { type Entry, Ladder, standingAttempt } from './ladder.ts';

const emptyCell = plainCell([], undefined);

interface Terms {
  ladder: LadderTerms;
  /** What a bot that wins every game scores. */
  fullScore: number;
  frozen: boolean;
}

/** The part of the standings for a game of several players. It is the same under every rule, and any change can move every cell. */
export class LadderColumn {
  /** It has no costs, and no first solve. */
  readonly field = new Field('lower');
  readonly first = null;
  private readonly terms: Terms;
  private readonly entries = new Map<string, Entry>();
  private readonly games: Game[];
  private cache: Ladder | undefined;

  constructor(terms: Terms, attempts: readonly Attempt[], teams: ReadonlyMap<string, Team>, games: Game[]) {
    this.terms = terms;
    this.games = games;
    for (const attempt of attempts) {
      const team = teams.get(attempt.team);
      if (team) this.put(team, attempt.id, attempt);
    }
  }

  get ladder(): Ladder {
    const { ladder, frozen } = this.terms;
    return (this.cache ??= new Ladder(ladder, this.entries.values(), this.games, frozen));
  }

  attemptsOf(team: string): readonly Attempt[] {
    return this.entries.get(team)?.attempts ?? [];
  }

  put(team: Team, id: number, attempt: Attempt | null): true {
    const attempts = [...this.attemptsOf(team.id).filter((other) => other.id !== id), ...(attempt ? [attempt] : [])];
    this.entries.set(team.id, { team, attempts: attempts.sort((a, b) => a.time - b.time || a.id - b.id) });
    this.cache = undefined;
    return true;
  }

  putGame(game: Game): void {
    this.games.push(game);
    this.cache = undefined;
  }

  cell(team: string): Cell {
    const attempts = this.attemptsOf(team);
    if (attempts.length === 0) return emptyCell;
    const latest = standingAttempt(attempts);
    if (!latest) return plainCell(attempts, attempts.findLast(isJudged));
    const { ladder } = this;
    const { bot } = latest.result;
    const listed = ladder.places.find((place) => place.bot.team.id === team);
    const isOut = this.entries.get(team)?.team.status === 'disqualified';
    const { rating, points } = !bot
      ? { rating: null, points: latest.result.points }
      : isOut
        ? { rating: null, points: 0 }
        : (listed ?? ladder.placeOf(bot));
    const counted = (listed && standingAttempt(attempts.filter(({ id }) => id === listed.bot.submission))) ?? latest;
    const cell = plainCell(attempts, counted);
    const provisional = !!bot && !isOut && isProvisional(ladder.progress);
    return {
      ...cell,
      score: (this.terms.fullScore * (points ?? 0)) / 100,
      pending: cell.pending + Number(counted !== latest),
      // Neither orders equal scores.
      time: null,
      cost: null,
      ladder: { points, rating: rating && Math.round(rating.rating) + 0, games: rating?.games ?? 0, provisional },
    };
  }
}
