import { scoreUnit } from '../run.ts';
import { Column } from './column.ts';
import type { Attempt, Facts, Game, Result, ScoredProblem, Team, View } from './facts.ts';
import { LadderColumn } from './ladder/column.ts';
import type { Ladder } from './ladder/ladder.ts';
import { tidy, tiers } from './order.ts';
import { rules } from './rules/index.ts';
import type { Row, Standings } from './table.ts';

interface Line {
  team: Team;
  /** Its place by name, which is how equals are listed. */
  alphabetical: number;
  row: Row;
}

const collator = new Intl.Collator('en-US');
const orderKeys: ((line: Line) => number)[] = [
  ({ row }) => (row.status === 'disqualified' ? -1 : row.score),
  ({ row }) => -row.penalty,
  ({ row }) => row.tieBreak,
];

export function isInContest({ time, ignored }: Attempt, lengthMs: number | null): boolean {
  return !ignored && time >= 0 && time < (lengthMs ?? Infinity);
}

/** A pace-setter is there before the contest, so not even a freeze from the first moment hides it. */
export function isInFreeze({ time, team }: Attempt, { teams }: Pick<Facts, 'teams'>, frozenFrom = Infinity): boolean {
  return time >= frozenFrom && (time > 0 || !teams.some(({ id, solver }) => solver && id === team));
}

/** Standings that can take one changed submission at a small part of the cost of ranking everything again. */
export class Board {
  readonly columns: ReadonlyMap<string, Column | LadderColumn>;
  private readonly facts: Omit<Facts, 'attempts'>;
  private readonly view: View;
  private readonly lines = new Map<string, Line>();
  private readonly outdated = new Set<Line>();
  /** In their last order, which is nearly the next one. */
  private ordered: Line[];

  constructor({ attempts, games = [], ...facts }: Facts, view: View = {}) {
    this.facts = facts;
    this.view = view;
    const teams = new Map(facts.teams.map((team) => [team.id, team]));
    const byProblem = new Map<string, Attempt[]>(facts.problems.map((problem) => [problem.id, []]));
    for (const attempt of attempts) {
      const seen = this.seen(attempt);
      if (seen) byProblem.get(seen.problem)?.push(seen);
    }
    const rule = rules[facts.rule];
    const columnOf = (problem: ScoredProblem): Column | LadderColumn => {
      const { id, ladder, weight } = problem;
      const seen = byProblem.get(id) ?? [];
      if (!ladder) return new Column(rule, { scoring: facts, problem }, seen, teams);
      const terms = { ladder, fullScore: rule.passFail ? 1 : 100 * weight, frozen: view.frozenFrom !== undefined };
      return new LadderColumn(
        terms,
        seen,
        teams,
        games.filter((game) => game.problem === id),
      );
    };
    this.columns = new Map(facts.problems.map((problem) => [problem.id, columnOf(problem)]));
    this.ordered = facts.teams
      .toSorted((a, b) => collator.compare(a.name, b.name) || collator.compare(a.id, b.id))
      .map((team, alphabetical) => ({ team, alphabetical, row: this.rowOf(team) }));
    for (const line of this.ordered) this.lines.set(line.team.id, line);
  }

  /** Takes in a new submission, or a known one that has changed. */
  put(attempt: Attempt): void {
    const line = this.lines.get(attempt.team);
    const column = this.columns.get(attempt.problem);
    if (!line || !column) return;
    const all = column.put(line.team, attempt.id, this.seen(attempt));
    for (const changed of all ? this.ordered : [line]) this.outdated.add(changed);
  }

  /** Takes in a game that has just been played. */
  putGame(game: Game): void {
    const column = this.columns.get(game.problem);
    if (!(column instanceof LadderColumn)) return;
    column.putGame(game);
    for (const line of this.ordered) this.outdated.add(line);
  }

  /** For a game of several players. */
  ladderOf(problem: string): Ladder | undefined {
    const column = this.columns.get(problem);
    return column instanceof LadderColumn ? column.ladder : undefined;
  }

  /** A result's unweighted points under this contest's rule. */
  pointsOf(problem: string, result: Result): number {
    if (result.bot) return this.knownPoints(problem, result) ?? 0;
    const field = this.isAgainstField(problem) && this.columns.get(problem)?.field;
    return tidy(field ? field.points(result) : result.points);
  }

  /** The same for a screen: null without a result, or while its points hang on tests that were put off, or on games. */
  knownPoints(problem: string, result: Result | null): number | null {
    if (result?.bot) {
      const points = this.ladderOf(problem)?.placeOf(result.bot).points ?? null;
      return points === null ? null : tidy(points);
    }
    const isOpen = result?.certain === 'verdict' || (result?.certain && this.isAgainstField(problem));
    return !result || isOpen ? null : this.pointsOf(problem, result);
  }

  isAgainstField(problem: string): boolean {
    const { rule, problems } = this.facts;
    return problems.some((other) => other.id === problem && !other.ladder && rules[rule].isAgainstField(other));
  }

  /** The listing may differ from the board's own view, since it changes no score. */
  standings({ group, hidden }: Pick<View, 'group' | 'hidden'> = this.view): Standings {
    for (const line of this.outdated) line.row = this.rowOf(line.team);
    this.outdated.clear();
    const rows: Row[] = [];
    const ordered: Line[] = [];
    let ahead = 0;
    for (const tier of tiers(this.ordered, orderKeys)) {
      const rank = ahead + 1;
      for (const line of tier.sort((a, b) => a.alphabetical - b.alphabetical)) {
        const { row } = line;
        ordered.push(line);
        if ((row.status === 'hidden' && !hidden) || (group !== undefined && !row.groups.includes(group))) continue;
        if (row.status === 'ranked') ahead++;
        const shown = row.status === 'ranked' ? { rank, score: tidy(tier[0].row.score) } : { score: tidy(row.score) };
        rows.push({ ...row, ...shown, tieBreak: tidy(row.tieBreak) });
      }
    }
    this.ordered = ordered;
    const problems = this.facts.problems.map(({ id, title, label, weight, unit, ladder }) => ({
      id,
      title,
      label,
      weight,
      unit: unit === scoreUnit && !this.isAgainstField(id) ? undefined : unit || undefined,
      ...(ladder && { ladder: this.ladderOf(id)?.progress }),
    }));
    return { rule: this.facts.rule, problems, rows, frozenFrom: this.view.frozenFrom ?? null };
  }

  /** What this view knows of a submission. A frozen result is dropped here, so nothing can be derived from it. */
  private seen(attempt: Attempt): Attempt | null {
    const { at = Infinity, frozenFrom, revealed } = this.view;
    if (attempt.cancelled || !isInContest(attempt, this.facts.lengthMs) || attempt.time > at) return null;
    return isInFreeze(attempt, this.facts, frozenFrom) && !revealed?.has(attempt.id)
      ? { ...attempt, result: null }
      : attempt;
  }

  private rowOf({ id, name, organisation, groups, status }: Team): Row {
    const cells = [...this.columns.values()].map((column) => column.cell(id));
    const score = cells.reduce((sum, cell) => sum + cell.score, 0);
    const penalty = cells.reduce((sum, cell) => sum + cell.penalty, 0);
    const tieBreak = rules[this.facts.rule].tieBreak(cells);
    return { rank: null, id, team: name, organisation, groups, status, score, penalty, tieBreak, cells };
  }
}

/** The one standings function. The freeze, a rejudge's preview, the history and the reveal differ only in arguments. */
export function rank(facts: Facts, view: View = {}): Standings {
  return new Board(facts, view).standings();
}
