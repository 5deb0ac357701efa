import type { ListedRun, RunFilter } from '../../../src-shared/contract/contest-runs.ts';
import type { SubmissionDetail, SubmissionSummary } from '../../../src-shared/contract/contest-types.ts';
import type { SourceFile, SubmissionFilter } from '../../../src-shared/contract/contest.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { type Board, isInContest } from '../../../src-shared/standings/board.ts';
import type { View } from '../../../src-shared/standings/facts.ts';
import { type BundleFile, encodingOf, packReplay, unpackBundle } from '../../platform/index.ts';
import type { JudgementRow, StoredRun, SubmissionRow } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { findProblem, findSubmission } from '../find.ts';
import { isLost, worstWon } from '../judging/finding.ts';
import { type Ledger, overrideOf } from '../ledger.ts';

const maxShownBytes = 1024 * 1024;

function summarise(ledger: Ledger, row: SubmissionRow, board = ledger.board()): SubmissionSummary {
  const attempt = ledger.attemptOf(row);
  const { result } = attempt;
  return {
    id: row.id,
    team: row.team,
    teamName: ledger.teams.get(row.team)?.name ?? '',
    problem: row.problem,
    program: row.program ?? '',
    language: row.language,
    at: row.at,
    time: attempt.time,
    counts: isInContest(attempt, ledger.settings.clock?.lengthMs ?? null),
    ignored: !!row.ignored,
    // One that was imported without a judgement waits for none.
    state: row.judge === null ? (row.state ?? 'cancelled') : 'judging',
    verdict: result?.verdict ?? null,
    points: board.knownPoints(row.problem, result),
    stale: ledger.resultOf(row)?.stale ?? false,
    override: overrideOf(row),
    identical: !!row.identical,
    putOff: row.state === 'done' && row.putOff === 1,
  };
}

export function submissionSummary(contest: Contest, id: number): SubmissionSummary {
  return contest.read((ledger) => summarise(ledger, findSubmission(contest.database, id)));
}

export function submissionList(
  contest: Contest,
  { team, problem, verdict, only, offset, limit }: Partial<SubmissionFilter> = {},
): { total: number; rows: SubmissionSummary[] } {
  const { database } = contest;
  return contest.read((ledger) => {
    const selection = { team, problem: problem && findProblem(database, problem).id, verdict, only: only && [only] };
    const rows = store.listSubmissions(database, selection, offset, limit).map((row) => summarise(ledger, row));
    return { total: store.countSubmissions(database, selection), rows };
  });
}

function testsOf(
  contest: Contest,
  ledger: Ledger,
  problemId: string,
  judgement: JudgementRow | undefined,
  board: Board,
): Pick<SubmissionDetail, 'tests' | 'worstRun'> {
  const problem = findProblem(contest.database, problemId);
  const setup = judgement?.setup ?? problem.setup;
  const stored = judgement ? store.runsOf(contest.database, judgement.id) : [];
  const runs = new Map(stored.map((run) => [run.position, shownRun(ledger, run, board)]));
  const field = board.columns.get(problem.id)?.field;
  const samples = stored
    .filter((run) => run.position < 0)
    .map((run) => ({ name: run.test, sample: true, run: runs.get(run.position) ?? null, bestCost: null }));
  const tests = (setup === null ? [] : ledger.setup(setup).tests).map(({ name, sample, hash }, position) => ({
    name,
    sample,
    run: runs.get(position) ?? null,
    bestCost: field?.best(hash) ?? null,
  }));
  const scored = tests.flatMap(({ run }) => run ?? []);
  return {
    tests: [...samples, ...tests],
    worstRun: (scored.find(isLost) ?? worstWon(scored, problem.better))?.id ?? null,
  };
}

/** With the tests of the judgement in force, or of the one named. Its points are against the field of `view`. */
export function submissionDetail(contest: Contest, id: number, judgementId?: number, view?: View): SubmissionDetail {
  const { database } = contest;
  return contest.read((ledger) => {
    const row = findSubmission(database, id);
    const board = ledger.board(view);
    const judgements = store.judgementsOf(database, id);
    const shown = judgements.find((judgement) => judgement.id === (judgementId ?? row.judgement));
    if (judgementId !== undefined && !shown) throw new UserError(`Submission ${id} has no judgement ${judgementId}.`);
    const pointsOf = (judgement: number): number | null => {
      const result = ledger.resultOf(store.readResultOfJudgement(database, judgement) ?? row);
      return board.knownPoints(row.problem, result);
    };
    return {
      ...summarise(ledger, row, board),
      ...testsOf(contest, ledger, row.problem, shown, board),
      putOff: shown?.state === 'done' && shown.putOff === 1,
      takenFrom: shown?.takenFrom ?? null,
      message: shown?.state === 'done' ? shown.message : '',
      subtasks: ledger.subtasksOf((shown && store.readResultOfJudgement(database, shown.id)) ?? row),
      judgements: judgements.map(({ id, state, verdict, finishedAt, rejudge }) => ({
        id,
        state,
        verdict,
        points: pointsOf(id),
        finishedAt,
        rejudge,
        current: id === row.judgement,
      })),
      previous: store.previousSubmission(database, row) ?? null,
      ahead: shown?.state === 'waiting' && shown.judge === null ? store.countAhead(database, shown.id) : null,
      sameAs: store.twinsOf(database, id),
    };
  });
}

/** None for a submission that was imported without its program. */
export function programFiles(contest: Contest, id: number): BundleFile[] {
  const program = store.readProgram(contest.database, findSubmission(contest.database, id).id);
  return program ? unpackBundle(contest.blobs.get(program.hash)) : [];
}

export function sourceOf(contest: Contest, id: number): Promise<SourceFile[]> {
  return Promise.all(
    programFiles(contest, id).map(async ({ path, data }) => {
      const text = data.length <= maxShownBytes ? (await encodingOf(data)).decode(data) : null;
      return { path, bytes: data.length, text: text?.includes('\0') ? null : text };
    }),
  );
}

/** With its points against the field, where the contest scores that way. */
export function shownRun(ledger: Ledger, { position, testHash, ...run }: StoredRun, board = ledger.board()): ListedRun {
  if (position < 0 || run.verdict !== 'AC') return run;
  const asResult = { verdict: run.verdict, points: run.points, tests: [testHash], costs: [run.cost ?? 1] };
  return { ...run, points: board.pointsOf(run.problem, asResult) };
}

function findRun(contest: Contest, id: number): StoredRun {
  const run = store.readRun(contest.database, id);
  if (run) return run;
  throw new UserError(`This contest has no run ${id}.`);
}

export function runList(contest: Contest, filter: RunFilter): { total: number; rows: ListedRun[] } {
  return contest.read((ledger) => {
    const { total, rows } = store.listRuns(contest.database, filter);
    return { total, rows: rows.map((run) => shownRun(ledger, run)) };
  });
}

export function runById(contest: Contest, id: number): ListedRun {
  return contest.read((ledger) => shownRun(ledger, findRun(contest, id)));
}

/** The best run on the same test as this one, of those with a replay. */
export function bestRunBeside(contest: Contest, id: number): ListedRun | null {
  return contest.read((ledger) => {
    const run = findRun(contest, id);
    const best = store.bestRun(contest.database, run, ledger.problems.get(run.problem)?.better ?? 'lower');
    return best ? shownRun(ledger, best) : null;
  });
}

/** A run's encoded replay, as its contest shows the run: by its team, and with its points there. */
export function replayOf(contest: Contest, id: number): Uint8Array {
  const replay = store.readReplay(contest.database, findRun(contest, id).id);
  if (replay) {
    const { header, dialogue } = decodeReplay(replay, `The replay of run ${id}`);
    const { teamName, program, points } = runById(contest, id);
    const shown = {
      program: teamName === program ? program : `${teamName} · ${program}`,
      result: { ...header.result, points },
      contest: contest.read(({ settings }) => settings.name),
    };
    return packReplay({ header: { ...header, ...shown }, dialogue });
  }
  throw new UserError(
    "This run has no replay: it never started, or its replay went to keep within the contest's budget. A rejudge makes a new one.",
  );
}
