import type { Report, ReportSummary, TestReport, Trial } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { asSeenBy } from '../../src-shared/replay/privacy.ts';
import type { Verdict } from '../../src-shared/run.ts';
import { isInContest } from '../../src-shared/standings/board.ts';
import type { Attempt, Game } from '../../src-shared/standings/facts.ts';
import { standingAttempt } from '../../src-shared/standings/ladder/ladder.ts';
import { keyOf } from '../../src-shared/standings/ladder/plans.ts';
import { isProvisional } from '../../src-shared/standings/table.ts';
import type { Subtask } from '../../src-shared/subtasks.ts';
import { gameReplay, gamesOutside, type Ledger, playableProblem, shownGame } from '../contest/index.ts';
import { type BundleFile, hashOf, packReplay, unpackBundle } from '../platform/index.ts';
import { adviceFor } from '../problems/index.ts';
import type { Database, StoredRun, SubmissionRow } from '../store/index.ts';
import * as store from '../store/index.ts';
import type { Outside } from './outside.ts';

/** All that is said of a secret test. The judge's own message may quote the program, and with it the secret. */
const hints: Record<Verdict, string> = {
  AC: '',
  WA: 'A wrong answer, a broken rule, or an exit before the end. Think of the smallest and the largest cases.',
  TLE: 'It ran out of time. Try it on the largest test that the statement allows.',
  ILE: 'It waited for input while the judge waited for it. Flush after every command, and read only what is sent.',
  MLE: 'It used more memory than the limit. Try it on the largest test that the statement allows.',
  OLE: 'It wrote too much. Look for a loop that never ends, and send debugging lines to standard error.',
  RTE: 'It crashed, or exited with a status other than 0. Check array bounds, recursion and the end of the input.',
  CE: 'It did not compile.',
  JE: 'The judge failed, not your program. It costs you nothing. Tell the jury, who can judge it again.',
};

/**
 * Submissions as one reader may see them: a team its own, or, with no team, anyone those on the leaderboard once the
 * replays are open. Every field is named here, so that nothing new in the store reaches the network by default.
 */
export class Reports {
  private readonly database: Database;
  private readonly ledger: Ledger;
  private readonly outside: Outside;
  private readonly team: string | null;

  constructor(database: Database, ledger: Ledger, outside: Outside, team: string | null) {
    this.database = database;
    this.ledger = ledger;
    this.outside = outside;
    this.team = team;
  }

  /** One that is not the reader's to see is refused exactly like one that does not exist. */
  find(id: number): SubmissionRow {
    const row = store.readSubmission(this.database, id);
    if (row && this.mayRead(row)) return row;
    throw new UserError('There is no such submission.');
  }

  own(): ReportSummary[] {
    if (this.team === null || !this.outside.started) return [];
    return store.listSubmissions(this.database, { team: this.team }).map((row) => this.summary(row));
  }

  report(id: number): Report {
    const row = this.find(id);
    const summary = this.summary(row);
    const judgement = row.judgement === null ? undefined : store.readJudgement(this.database, row.judgement);
    const runs = new Map(this.runs(row).map((run) => [run.position, run]));
    const setup = judgement?.setup ?? null;
    const planned = setup === null || ['CE', 'JE'].includes(row.verdict ?? '') ? [] : this.ledger.setup(setup).tests;
    let secrets = 0;
    const tests = [
      ...[...runs.values()].filter((run) => run.position < 0).map((run) => ({ ...run, name: run.test })),
      ...planned.map((test, position) => ({ ...test, position })),
    ].flatMap(({ name, sample, position }) => {
      // A secret test's name often says what it holds.
      const shown = this.isOpen(sample) ? name : `Secret test ${++secrets}`;
      return this.isListed(sample) ? [this.testReport(shown, sample, position, runs.get(position))] : [];
    });
    const { verdict, overridden } = summary;
    // A program that is refused as CE never ran, so that message can know nothing of a test.
    const message = !verdict || overridden ? '' : verdict === 'CE' ? (judgement?.message ?? '') : hints[verdict];
    return {
      ...summary,
      teamName: this.ledger.teams.get(row.team)?.name ?? '',
      message,
      advice: this.advice(row, summary),
      subtasks: overridden || !this.isListed(false) ? [] : this.subtasks(row),
      tests,
      ...(summary.bot && {
        games: this.games(row).map((game) => ({
          ...shownGame(this.database, this.ledger, game.id, { team: this.team }),
          id: this.handleOf(game),
        })),
      }),
    };
  }

  replay(id: number, position: number): Uint8Array {
    const row = this.find(id);
    const game = this.games(row).find((other) => this.handleOf(other) === position);
    if (game) return gameReplay(this.database, this.ledger, game.id, { team: this.team });
    const run = this.runs(row).find((other) => other.position === position);
    const replay = run && run.verdict !== 'JE' && this.isOpen(run.sample) && store.readReplay(this.database, run.id);
    if (replay) return this.isOthersBot(row.problem) ? packReplay(asSeenBy(decodeReplay(replay), () => false)) : replay;
    throw new UserError('There is no replay of this test to show.');
  }

  /** What a bot writes on standard error is its team's alone, even once the replays are open. */
  private isOthersBot(problem: string): boolean {
    return this.team === null && this.ledger.problems.get(problem)?.ladder !== undefined;
  }

  private games(row: SubmissionRow): Game[] {
    const bot = this.ledger.resultOf(row)?.bot;
    return bot ? gamesOutside(this.ledger, row.problem, bot.id) : [];
  }

  /** The games' own numbers would tell how many the freeze hides. This is far above any test's position. */
  private handleOf(game: Game): number {
    return 2 ** 48 + parseInt(hashOf(this.ledger.identity.seed + keyOf(game)).slice(0, 12), 16);
  }

  private botOf(attempt: Attempt): Pick<ReportSummary, 'bot'> {
    const ladder = this.outside.ladderOf(attempt.problem);
    if (!ladder) return {};
    const bot = attempt.result?.bot;
    // The team's own submissions are known to it, whether or not they are frozen.
    const latest = this.latestBot(attempt);
    const counts = isInContest(attempt, this.ledger.settings.clock?.lengthMs ?? null) && latest !== undefined;
    const state = !bot || !counts ? 'out' : latest === attempt.id ? 'playing' : 'replaced';
    const provisional = isProvisional(ladder.progress) || this.outside.frozen;
    const alone = ladder.lineUp.every(({ team }) => team.id === attempt.team);
    const games = bot ? ladder.gamesOf(bot.id).length : 0;
    if (!this.outside.frozen) return { bot: { state, games, provisional, alone } };
    const isWithin = attempt.time >= (this.ledger.frozenFrom ?? Infinity);
    const freeze = this.outside.phase === 'ended' ? 'ended' : isWithin ? 'within' : 'earlier';
    return { bot: { state, games, provisional, alone, freeze } };
  }

  private latestBot({ team, problem }: Attempt): number | undefined {
    if (this.ledger.teams.get(team)?.status === 'disqualified') return undefined;
    return standingAttempt(this.ledger.board().columns.get(problem)?.attemptsOf(team) ?? [])?.id;
  }

  private advice({ id, problem }: SubmissionRow, { verdict, overridden }: ReportSummary): string {
    // It quotes the source, which only its own team may see.
    if (!verdict || verdict === 'AC' || overridden || this.team === null) return '';
    const [program, stored] = [store.readProgram(this.database, id), this.ledger.problems.get(problem)];
    if (!program || !stored) return '';
    const files = (): BundleFile[] => unpackBundle(new store.StoredBlobs(this.database).get(program.hash));
    return adviceFor(verdict, files, playableProblem(this.database, stored)?.openable ?? []);
  }

  private subtasks(row: SubmissionRow): Subtask[] {
    const subtasks = this.ledger.subtasksOf(row);
    // As with a test, a name may say what it holds.
    const shown = (name: string): string => {
      if (this.isOpen(false) || /^(Subtask \d+|samples?)$/.test(name)) return name;
      const index = subtasks.findIndex((other) => other.name === name);
      return index < 0 ? 'other tests' : `Subtask ${index + 1}`;
    };
    return subtasks.map(({ name, verdict, points, full, lacks }) => ({
      name: shown(name),
      verdict,
      points,
      full,
      ...(lacks !== undefined && { lacks: shown(lacks) }),
    }));
  }

  private mayRead({ team }: SubmissionRow): boolean {
    if (this.team !== null) return team === this.team;
    return this.outside.replaysOpen && this.ledger.teams.get(team)?.status !== 'hidden';
  }

  private isOpen(sample: boolean): boolean {
    return sample || this.outside.replaysOpen;
  }

  private isListed(sample: boolean): boolean {
    return this.isOpen(sample) || this.outside.settings.feedback !== 'result';
  }

  private runs({ judgement }: SubmissionRow): StoredRun[] {
    return judgement === null ? [] : store.runsOf(this.database, judgement);
  }

  private summary(row: SubmissionRow): ReportSummary {
    const attempt = this.ledger.attemptOf(row);
    const { result } = attempt;
    const { bot } = this.botOf(attempt);
    const state = row.judge === null ? (row.state ?? 'cancelled') : 'judging';
    return {
      id: row.id,
      problem: row.problem,
      program: row.program ?? '',
      time: attempt.time,
      state,
      played: state === 'judging' ? this.runs(row).filter((run) => this.isListed(run.sample)).length : 0,
      verdict: result?.verdict ?? null,
      points: bot && result?.bot && bot.state !== 'playing' ? null : this.outside.knownPoints(row.problem, result),
      // Where only the result is told, this would tell whether it was the last test that failed.
      putOff: state === 'done' && row.putOff === 1 && this.isListed(false),
      counts: isInContest(attempt, this.ledger.settings.clock?.lengthMs ?? null),
      overridden: row.override !== null,
      ...(bot && { bot }),
    };
  }

  private testReport(name: string, sample: boolean, position: number, run: StoredRun | undefined): TestReport {
    const blank = { verdict: null, points: null, cost: null, cpuMs: null, message: '', hasReplay: false };
    if (!run) return { position, name, sample, ...blank };
    const { verdict, cost, cpuMs, hasReplay } = run;
    const asResult = { verdict, points: run.points, tests: [run.testHash], costs: [cost ?? 1] };
    const points = position < 0 ? null : verdict === 'AC' ? this.outside.pointsOf(run.problem, asResult) : run.points;
    const told = { position, name, sample, ...blank, verdict, points, message: hints[verdict] };
    if (!this.isOpen(sample)) return this.outside.settings.feedback === 'costs' ? { ...told, cost } : told;
    // The judge's own failures name paths on the host, and so do their replays.
    if (verdict === 'JE') return { ...told, cost, cpuMs };
    return { ...told, cost, cpuMs, hasReplay, message: this.isOthersBot(run.problem) ? hints[verdict] : run.message };
  }
}

export function withJudgeErrorHint(trial: Trial): Trial {
  return trial.result?.verdict === 'JE' ? { ...trial, result: { ...trial.result, message: hints.JE } } : trial;
}
