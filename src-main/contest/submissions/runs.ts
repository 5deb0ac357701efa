import type { ListedRun, RunFilter } from '../../../src-shared/contract/contest-runs.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { bestRun, listRuns, readReplay, readRun, type StoredRun } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import type { Ledger } from '../ledger.ts';

/** With its points against the field, where the contest scores that way. */
export function shownRun(ledger: Ledger, { position, testHash, ...run }: StoredRun): ListedRun {
  if (position < 0 || run.verdict !== 'AC') return run;
  const asResult = { verdict: run.verdict, points: run.points, tests: [testHash], costs: [run.cost ?? 1] };
  return { ...run, points: ledger.board().pointsOf(run.problem, asResult) };
}

function findRun(contest: Contest, id: number): StoredRun {
  const run = readRun(contest.database, id);
  if (run) return run;
  throw new UserError(`This contest has no run ${id}.`);
}

export function runList(contest: Contest, filter: RunFilter): { total: number; rows: ListedRun[] } {
  return contest.read((ledger) => {
    const { total, rows } = listRuns(contest.database, filter);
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
    const best = bestRun(contest.database, run, ledger.problems.get(run.problem)?.better ?? 'lower');
    return best ? shownRun(ledger, best) : null;
  });
}

/** A run's encoded replay. */
export function replayOf(contest: Contest, id: number): Uint8Array {
  const replay = readReplay(contest.database, findRun(contest, id).id);
  if (replay) return replay;
  throw new UserError(
    "This run has no replay: it never started, or its replay went to keep within the contest's budget. A rejudge makes a new one.",
  );
}
