import type { Certainty } from '../../src-shared/certainty.ts';
import type { Rejudge, RejudgePreview } from '../../src-shared/contract/contest-judging.ts';
import type { JudgementSummary } from '../../src-shared/contract/contest-types.ts';
import type { Verdict } from '../../src-shared/run.ts';
import type { Subtask } from '../../src-shared/subtasks.ts';
import type { Database } from './database.ts';
import { updateSubmission } from './submissions.ts';

/** What a judgement found. */
export interface Finding {
  verdict: Verdict;
  points: number;
  /** For each of the setup's tests; none if it did not compile, or was judged elsewhere. */
  costs: (number | null)[];
  subtasks?: Subtask[];
  message: string;
  /** A rejection that costs no penalty. */
  free?: boolean;
  /** Set where tests are put off, whose costs are then null. Points that are not certain are not kept. */
  certain?: Certainty;
}

export interface JudgementRow extends Omit<JudgementSummary, 'current'> {
  submission: number;
  team: string;
  /** 1 if it waits behind all first judgements. */
  lane: number;
  /** Null until its judging begins. */
  setup: number | null;
  withSamples: number;
  judge: string | null;
  message: string;
  certain: Certainty | null;
  putOff: number | null;
  takenFrom: number | null;
}

const selectJudgements = `SELECT id, submission, team, lane, rejudge, setup, with_samples AS withSamples, judge, state,
  iif(state = 'done', verdict, NULL) AS verdict, points, message, finished_at AS finishedAt, certain, put_off AS putOff,
  taken_from AS takenFrom FROM judgements`;

export function readJudgement(database: Database, id: number): JudgementRow | undefined {
  return database.get(`${selectJudgements} WHERE id = ?`, id);
}

/** Newest first. */
export function judgementsOf(database: Database, submission: number): JudgementRow[] {
  return database.all(`${selectJudgements} WHERE submission = ? ORDER BY id DESC`, submission);
}

/** Those that some process is judging now. */
export function claimedJudgements(database: Database): JudgementRow[] {
  return database.all(`${selectJudgements} WHERE judge IS NOT NULL AND state = 'waiting'`);
}

/** Whether it is neither in force nor part of a rejudge that is still to be decided. */
export function isSuperseded(database: Database, id: number): boolean {
  const sql = `SELECT s.judgement != j.id AND NOT EXISTS (SELECT 1 FROM rejudges WHERE id = j.rejudge AND state = 'open')
    FROM judgements j JOIN submissions s ON s.id = j.submission WHERE j.id = ?`;
  return database.count(sql, id) > 0;
}

export function finishJudgement(database: Database, id: number, outcome: Finding, at = Date.now()): void {
  const { verdict, points, costs, subtasks = [], message, free = false, certain } = outcome;
  const sql = `UPDATE judgements SET state = 'done', judge = NULL, verdict = ?, points = ?, costs = ?, message = ?, free = ?,
       subtasks = ?, certain = ?, put_off = iif(?, 1, put_off * 0), finished_at = coalesce(finished_at, ?)
     WHERE id = ? RETURNING submission, rejudge`;
  const finished = database.get<{ submission: number; rejudge: number | null }>(
    sql,
    verdict,
    certain === 'verdict' ? null : points,
    JSON.stringify(costs),
    message,
    free,
    JSON.stringify(subtasks),
    certain,
    certain !== undefined,
    at,
    id,
  );
  // A rejudge's judgement is in force once that is applied, and may get its last runs only then.
  const isInForce = database.count('SELECT judgement FROM submissions WHERE id = ?', finished?.submission) === id;
  if (finished && isInForce) updateSubmission(database, finished.submission);
  if (finished?.rejudge !== null) database.touch('rejudges');
  database.touch('queue', 'runs');
}

/** Puts in force a result that was reached elsewhere, as in an imported contest. */
export function recordJudgement(database: Database, submission: number, outcome: Finding, at?: number): number {
  const id = database.insert(
    `INSERT INTO judgements (submission, team, setup, state)
     SELECT s.id, s.team, p.setup, 'waiting' FROM submissions s JOIN problems p ON p.id = s.problem WHERE s.id = ?`,
    submission,
  );
  updateSubmission(database, submission, { judgement: id });
  finishJudgement(database, id, outcome, at);
  return id;
}

/** With their runs. */
export function deleteJudgements(database: Database, submission: number): void {
  database.run('DELETE FROM judgements WHERE submission = ?', submission);
  database.touch('queue', 'runs', 'rejudges');
}

/** A problem's id with a setup's, and the one that it was made from, which older files do not say. */
export type SetupChanges = [problem: string, setup: number, base?: number][];

interface RejudgeRow extends Pick<Rejudge, 'id' | 'title' | 'startedAt' | 'done' | 'total'> {
  state: 'open' | 'applied' | 'dropped';
  final: number;
}

export function insertRejudge(database: Database, title: string, setups?: SetupChanges): number {
  database.touch('rejudges');
  const sql = `INSERT INTO rejudges (title, setups, state, started_at) VALUES (?, ?, 'open', ?)`;
  return database.insert(sql, title, setups && JSON.stringify(setups), Date.now());
}

/** Newest first. */
export function readRejudges(database: Database): Rejudge[] {
  return database
    .all<RejudgeRow>(
      `SELECT id, title, state, started_at AS startedAt, setups IS NOT NULL AS final,
         (SELECT count(*) FROM judgements WHERE rejudge = r.id AND state = 'done') AS done,
         (SELECT count(*) FROM judgements WHERE rejudge = r.id) AS total FROM rejudges r ORDER BY id DESC`,
    )
    .map(({ state, ...row }) => {
      const progress = row.done < row.total ? 'judging' : 'ready';
      return { ...row, final: !!row.final, state: state === 'open' ? progress : state };
    });
}

export function setupChangesOf(database: Database, id: number): SetupChanges {
  return JSON.parse(database.value<string>('SELECT setups FROM rejudges WHERE id = ?', id) ?? '[]') as SetupChanges;
}

/** Each of its judgements, with the one that is in force for the same submission. */
export function rejudged(
  database: Database,
  id: number,
): { judgement: number; submission: number; problem: string; setup: number | null; inForce: number | null }[] {
  return database.all(
    `SELECT j.id AS judgement, s.id AS submission, s.problem, j.setup, s.judgement AS inForce
     FROM judgements j JOIN submissions s ON s.id = j.submission WHERE j.rejudge = ?`,
    id,
  );
}

export type RejudgeRecord = Pick<RejudgePreview, 'verdicts' | 'ranks'>;

/** What applying it changed. */
export function recordOfRejudge(database: Database, id: number): RejudgeRecord | null {
  return JSON.parse(
    database.value<string>('SELECT record FROM rejudges WHERE id = ?', id) ?? 'null',
  ) as RejudgeRecord | null;
}

export function closeRejudge(
  database: Database,
  id: number,
  state: 'applied' | 'dropped',
  record?: RejudgeRecord,
): void {
  database.run('UPDATE rejudges SET state = ?, record = ? WHERE id = ?', state, record && JSON.stringify(record), id);
  database.touch('rejudges', 'runs');
}
