import type { Attempt, Result, Team } from './facts.ts';
import { Field } from './field.ts';
import { type Context, isJudged, plainCell, type Rule } from './rules/rule.ts';
import type { Cell } from './table.ts';

interface Entry {
  team: Team;
  attempts: Attempt[];
  pacers: Result[];
  /** When it first solved the problem, if it can claim a first solve. */
  solvedAt: number;
  /** When it first sent what is not judged yet, and so may turn out to be the first solve. */
  undecidedAt: number;
  /** Worked out when it is asked for. */
  cell?: Cell;
}

const emptyCell = plainCell([], undefined);
const earliestFirst = (a: Attempt, b: Attempt): number => a.time - b.time || a.id - b.id;

/** One problem's part of the standings. It knows what a new result can change, and works out only that again. */
export class Column {
  field: Field;
  /** The team that is sure to have solved it strictly first. Programs collected at one moment make no one first. */
  first: { team: Team; time: number } | null = null;
  private readonly rule: Rule;
  private readonly context: Context;
  private readonly entries = new Map<string, Entry>();

  constructor(rule: Rule, context: Context, attempts: readonly Attempt[], teams: ReadonlyMap<string, Team>) {
    this.rule = rule;
    this.context = context;
    for (const attempt of attempts) {
      const team = teams.get(attempt.team);
      if (team) this.entryOf(team).attempts.push(attempt);
    }
    for (const entry of this.entries.values()) this.digest(entry);
    this.field = this.wholeField();
    this.findFirst();
  }

  cell(team: string): Cell {
    const entry = this.entries.get(team);
    if (!entry) return emptyCell;
    return (entry.cell ??= {
      ...this.rule.cell(entry.attempts, this.context, this.field),
      first: this.first?.team.id === team,
    });
  }

  attemptsOf(team: string): readonly Attempt[] {
    return this.entries.get(team)?.attempts ?? [];
  }

  /** Replaces a submission, or with null removes it. Returns whether other teams' cells may have changed too. */
  put(team: Team, id: number, attempt: Attempt | null): boolean {
    const entry = this.entryOf(team);
    const before = { ...entry };
    entry.attempts = [...entry.attempts.filter((other) => other.id !== id), ...(attempt ? [attempt] : [])];
    this.digest(entry);
    const fieldMoved = this.updateField(entry, before.pacers);
    const firstMoved =
      (entry.solvedAt !== before.solvedAt || entry.undecidedAt !== before.undecidedAt) && this.findFirst();
    if (!fieldMoved && !firstMoved) return false;
    for (const other of this.entries.values()) other.cell = undefined;
    return true;
  }

  private entryOf(team: Team): Entry {
    let entry = this.entries.get(team.id);
    if (!entry)
      this.entries.set(
        team.id,
        (entry = { team, attempts: [], pacers: [], solvedAt: Infinity, undecidedAt: Infinity }),
      );
    return entry;
  }

  private digest(entry: Entry): void {
    const { status } = entry.team;
    entry.attempts.sort(earliestFirst);
    entry.cell = undefined;
    entry.pacers = status === 'ranked' || status === 'unranked' ? this.rule.pacers(entry.attempts, this.context) : [];
    const claims = status === 'ranked' ? entry.attempts : [];
    entry.solvedAt = claims.find((attempt) => attempt.result?.verdict === 'AC')?.time ?? Infinity;
    entry.undecidedAt = claims.find((attempt) => !isJudged(attempt))?.time ?? Infinity;
  }

  private wholeField(): Field {
    const field = new Field(this.context.problem.better);
    for (const { team, pacers } of this.entries.values()) {
      for (const result of pacers) field.add(result, team.status === 'ranked');
    }
    return field;
  }

  private updateField({ team, pacers }: Entry, before: Result[]): boolean {
    const ranked = team.status === 'ranked';
    if (before.some((result) => !pacers.includes(result) && this.field.restsOn(result, ranked))) {
      this.field = this.wholeField();
      return true;
    }
    return pacers.filter((result) => !before.includes(result) && this.field.add(result, ranked)).length > 0;
  }

  /** Returns whether the first solve changed hands. */
  private findFirst(): boolean {
    const before = this.first?.team;
    let earliest = Infinity;
    this.first = null;
    const entries = [...this.entries.values()];
    for (const { team, solvedAt } of entries) {
      if (solvedAt <= earliest) this.first = solvedAt < earliest ? { team, time: solvedAt } : null;
      earliest = Math.min(earliest, solvedAt);
    }
    if (entries.some(({ team, undecidedAt }) => undecidedAt <= earliest && team !== this.first?.team))
      this.first = null;
    return this.first?.team !== before;
  }
}
