import type { Lobby, PublicBoard, PublicProblem, SiteSettings } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { Board } from '../../src-shared/standings/board.ts';
import { type Phase, phaseAt } from '../../src-shared/standings/clock.ts';
import type { Result } from '../../src-shared/standings/facts.ts';
import type { Ladder } from '../../src-shared/standings/ladder/ladder.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';
import { statistics } from '../../src-shared/standings/statistics.ts';
import type { Contest, Ledger } from '../contest/index.ts';
import { hashOf } from '../platform/index.ts';
import type { Identity } from '../store/index.ts';
import { replaysRefusal, siteSettings } from './settings.ts';

export const publicIdOf = ({ id }: Identity): string => hashOf(id).slice(0, 8);

/**
 * The contest as it is known outside the jury, at one moment. Its only way to results is the frozen board, which
 * drops a frozen result before it derives anything, so nothing that it tells can depend on one.
 */
export class Outside {
  readonly settings: SiteSettings;
  readonly phase: Phase;
  /** Some results are being held back. */
  readonly frozen: boolean;
  readonly replaysOpen: boolean;
  private readonly ledger: Ledger;

  constructor(ledger: Ledger, settings: SiteSettings, now: number) {
    this.ledger = ledger;
    this.settings = settings;
    this.phase = phaseAt(ledger.settings.clock, now);
    this.frozen = ledger.isFrozenAt(now);
    this.replaysOpen = settings.replaysOpen && replaysRefusal(ledger.settings, now) === null;
  }

  get started(): boolean {
    return this.phase !== 'before';
  }

  problems(): PublicProblem[] {
    if (!this.started) return [];
    return [...this.ledger.problems.values()].map(({ id, title, weight, unit, setup }) => {
      return { id, title, weight, unit, limits: setup === null ? null : this.ledger.setup(setup).limits };
    });
  }

  problem(id: string): PublicProblem {
    const problem = this.problems().find((other) => other.id === id);
    if (problem) return problem;
    throw new UserError('This contest has no such problem.');
  }

  lobby(isolated: boolean): Lobby {
    const { name, rule, clock } = this.ledger.settings;
    return {
      id: publicIdOf(this.ledger.identity),
      name,
      rule,
      clock,
      started: this.started,
      problems: this.problems(),
      groups: this.ledger.groups,
      registration: this.settings.registration,
      trials: this.settings.trials ?? isolated,
      replaysOpen: this.replaysOpen,
    };
  }

  board(): PublicBoard {
    const board = this.started ? this.frozenBoard() : new Board({ ...this.ledger.facts(), problems: [], attempts: [] });
    const standings = board.standings({});
    // A program chooses its own cost, and so can spell a little of a secret with it.
    if (!this.replaysOpen && (this.settings.feedback === 'result' || rules[standings.rule].passFail)) {
      standings.rows = standings.rows.map((row) => ({
        ...row,
        tieBreak: 0,
        cells: row.cells.map((cell) => ({ ...cell, cost: null, efficiency: 0 })),
      }));
    }
    return { standings, statistics: statistics(board) };
  }

  /** Against the best costs that the public knows of, even for a result from within the freeze. */
  pointsOf(problem: string, result: Result): number {
    return this.frozenBoard().pointsOf(problem, result);
  }

  knownPoints(problem: string, result: Result | null): number | null {
    return this.frozenBoard().knownPoints(problem, result);
  }

  /** For a game of several players. */
  ladderOf(problem: string): Ladder | undefined {
    return this.frozenBoard().ladderOf(problem);
  }

  /** Whether one team's result can move another's points. */
  get pointsMove(): boolean {
    return (
      this.ledger.hasLadder || [...this.ledger.problems.keys()].some((id) => this.frozenBoard().isAgainstField(id))
    );
  }

  private frozenBoard(): Board {
    return this.ledger.board({ frozenFrom: this.ledger.frozenFrom });
  }
}

export function readOutside<Value>(
  contest: Contest,
  now: number,
  work: (outside: Outside, ledger: Ledger) => Value,
): Value {
  return contest.read((ledger) => work(new Outside(ledger, siteSettings(contest.database), now), ledger));
}
