import type { Settings, SubmissionSummary } from '../../src-shared/contract/contest-types.ts';
import { Board } from '../../src-shared/standings/board.ts';
import { contestTime, freezeTime } from '../../src-shared/standings/clock.ts';
import type { Attempt, Facts, Game, Group, Result, Team, View } from '../../src-shared/standings/facts.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';
import type { Subtask } from '../../src-shared/subtasks.ts';
import { restoreProblem } from '../problems/index.ts';
import type { Database, Identity, ResultRow, Setup, StoredProblem } from '../store/index.ts';
import * as store from '../store/index.ts';
import { withTest } from './judging/finding.ts';

/**
 * The contest in memory, for as long as its settings, problems and teams stay the same. Submissions are loaded when
 * they are first needed, and from then on the ledger takes in only those that change.
 */
export class Ledger {
  readonly identity: Identity;
  readonly settings: Settings;
  readonly problems: ReadonlyMap<string, StoredProblem>;
  readonly teams: ReadonlyMap<string, Team>;
  readonly groups: Group[];
  private readonly database: Database;
  private readonly setups = new Map<number, Setup & { hashes: string[] }>();
  private readonly boards = new Map<number | undefined, Board>();
  private attempts: Map<number, Attempt> | undefined;
  private games: Game[] = [];

  constructor(database: Database) {
    this.database = database;
    this.identity = store.readIdentity(database);
    this.settings = store.readSettings(database);
    this.problems = new Map(store.readProblems(database).map((problem) => [problem.id, problem]));
    this.teams = new Map(store.readTeams(database).map((team) => [team.id, team]));
    this.groups = store.readGroups(database);
  }

  /** Takes in the submissions that have changed, and the games that were played, since that revision of the file. */
  catchUp(revision: number): void {
    if (!this.attempts) return;
    for (const row of store.readResults(this.database, revision)) {
      const attempt = this.attemptOf(row);
      this.attempts.set(attempt.id, attempt);
      for (const board of this.boards.values()) board.put(attempt);
    }
    for (const game of this.readGames(revision)) {
      this.games.push(game);
      for (const board of this.boards.values()) board.putGame(game);
    }
  }

  get hasLadder(): boolean {
    return [...this.problems.values()].some(({ ladder }) => ladder);
  }

  private readGames(since?: number): Game[] {
    return this.hasLadder ? store.readGames(this.database, this.settings.clock?.lengthMs ?? null, since) : [];
  }

  facts(): Facts {
    if (!this.attempts) this.games = this.readGames();
    this.attempts ??= new Map(store.readResults(this.database).map((row) => [row.id, this.attemptOf(row)]));
    const { rule, counting, penaltyMinutes, clock } = this.settings;
    return {
      rule,
      counting,
      penaltyMinutes,
      lengthMs: clock?.lengthMs ?? null,
      problems: [...this.problems.values()],
      teams: [...this.teams.values()],
      attempts: [...this.attempts.values()],
      ...(this.hasLadder && { games: [...this.games] }),
    };
  }

  /** The contest time from which the public sees no results, if there is one. */
  get frozenFrom(): number | undefined {
    return freezeTime(this.settings.clock) ?? undefined;
  }

  isFrozenAt(moment: number): boolean {
    return this.timeOf(moment) >= (this.frozenFrom ?? Infinity);
  }

  /** The present standings are kept up to date, for the jury and frozen. Any other view is ranked afresh. */
  board(view: View = {}): Board {
    const { at, revealed, frozenFrom } = view;
    if (at !== undefined || revealed) return new Board(this.facts(), view);
    let board = this.boards.get(frozenFrom);
    if (!board) this.boards.set(frozenFrom, (board = new Board(this.facts(), { frozenFrom })));
    return board;
  }

  setup(id: number): Setup & { hashes: string[] } {
    let setup = this.setups.get(id);
    if (!setup) {
      const stored = store.readSetup(this.database, id);
      this.setups.set(id, (setup = { ...stored, hashes: stored.tests.map((test) => test.hash) }));
    }
    return setup;
  }

  /** The contest time of a moment. Without a clock, it runs from when the contest was made. */
  timeOf(moment: number): number {
    const { clock } = this.settings;
    return clock ? contestTime(clock, moment) : Math.max(0, moment - this.identity.createdAt);
  }

  attemptOf(row: ResultRow): Attempt {
    const { id, team, problem } = row;
    const time = this.teams.get(team)?.solver ? 0 : this.timeOf(row.at);
    const override = overrideOf(row);
    const result = override
      ? { verdict: override.verdict, points: override.points, tests: [], costs: [] }
      : this.resultOf(row);
    return { id, team, problem, time, result, ignored: !!row.ignored, cancelled: !result && row.state === 'cancelled' };
  }

  /** What the judge found, whether or not it is overridden. */
  resultOf(row: ResultRow): Result | null {
    const { team, problem, judgement, setup, verdict, points, costs, free, certain } = row;
    if (verdict === null) return null;
    return {
      verdict,
      points: points ?? 0,
      tests: setup === null ? [] : this.setup(setup).hashes,
      costs: JSON.parse(costs ?? '[]') as Result['costs'],
      ...(certain !== null && { certain }),
      stale: setup !== null && setup !== this.problems.get(problem)?.setup,
      free: !!free,
      ...(verdict === 'AC' &&
        judgement !== null &&
        this.problems.get(problem)?.ladder && { bot: { id: judgement, team } }),
      ...(rules[this.settings.rule].combines && { subtasks: this.subtasksOf(row) }),
    };
  }

  /** What the judge found on each subtask. An older Tiltyard kept only the runs, from which it is worked out. */
  subtasksOf({ subtasks, judgement, setup, verdict }: ResultRow): Subtask[] {
    if (verdict === null) return [];
    if (subtasks !== null) return JSON.parse(subtasks) as Subtask[];
    if (judgement === null || setup === null || verdict === 'JE') return [];
    const { ref } = this.setup(setup);
    const runs =
      ref.kind === 'package' ? store.runsOf(this.database, judgement).filter(({ position }) => position >= 0) : [];
    if (runs.length === 0) return [];
    return restoreProblem(ref, new store.StoredBlobs(this.database)).score(runs.map(withTest)).subtasks ?? [];
  }
}

export function overrideOf(row: ResultRow): SubmissionSummary['override'] {
  return row.override === null ? null : (JSON.parse(row.override) as SubmissionSummary['override']);
}
