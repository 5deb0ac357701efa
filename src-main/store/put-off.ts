// Judgements that were given before all their tests were played, and results that are known without playing any.
import type { Certainty } from '../../src-shared/certainty.ts';
import type { Database } from './database.ts';
import { type JudgementRow, readJudgement } from './judgements.ts';
import { type JudgeRow, markAlive } from './queue.ts';
import { copyRuns } from './runs.ts';
import { updateSubmission } from './submissions.ts';

const putOff = `judgements j INDEXED BY judgements_put_off WHERE put_off = 1 AND state = 'done'
  AND NOT EXISTS (SELECT 1 FROM rejudges WHERE id = j.rejudge AND state = 'dropped')`;

/** How many submissions have their result, and still have tests to play. */
export function countPutOff(database: Database): number {
  return database.count(`SELECT count(DISTINCT submission) FROM ${putOff}`);
}

export function nextPutOff(database: Database): number | undefined {
  return database.value(`SELECT id FROM ${putOff} AND judge IS NULL ORDER BY id LIMIT 1`);
}

export function claimPutOff(database: Database, judge: JudgeRow): JudgementRow | undefined {
  const id = nextPutOff(database);
  if (id === undefined) return undefined;
  markAlive(database, judge);
  database.run('UPDATE judgements SET judge = ? WHERE id = ?', judge.id, id);
  return readJudgement(database, id);
}

export function releasePutOff(database: Database, judge: string): void {
  database.run(`UPDATE judgements SET judge = NULL WHERE judge = ? AND state = 'done'`, judge);
}

/** No more of its tests are to be played, and what it found stays as it is. Its message says why. */
export function endPutOff(database: Database, { id, submission }: JudgementRow, why: string): void {
  const sql =
    'UPDATE judgements SET put_off = 0, judge = NULL, message = ltrim(message || char(10) || ?, char(10)) WHERE id = ?';
  database.run(sql, why, id);
  updateSubmission(database, submission);
  database.touch('queue', 'runs');
}

/** The submissions whose put-off tests were given up. */
export function readEndedPutOff(database: Database): number[] {
  const sql = `SELECT s.id FROM submissions s JOIN judgements j ON j.id = s.judgement
    WHERE j.put_off = 0 AND j.certain IS NOT NULL AND j.state = 'done' ORDER BY s.id`;
  return database.all<{ id: number }>(sql).map(({ id }) => id);
}

export interface PartialJudgement {
  id: number;
  submission: number;
  problem: string;
  state: 'waiting' | 'done';
  certain: Certainty;
  points: number | null;
  inForce: number;
}

/** Those that rest on only some of their tests, and that count or may yet come to. */
export function partialJudgements(database: Database): PartialJudgement[] {
  return database.all(
    `SELECT j.id, j.submission, s.problem, j.state, j.certain, j.points, s.judgement = j.id AS inForce
     FROM judgements j JOIN submissions s ON s.id = j.submission
     WHERE j.certain IS NOT NULL AND j.state != 'cancelled'
       AND (s.judgement = j.id OR j.rejudge IN (SELECT id FROM rejudges WHERE state = 'open'))`,
  );
}

/** Puts one back in the queue, or takes it out again. It keeps its finding, which is not read while it waits. */
export function setPartialState(database: Database, judgement: PartialJudgement, state: 'waiting' | 'done'): void {
  const sql = 'UPDATE judgements SET state = ?, judge = NULL, lane = NOT ? WHERE id = ?';
  database.run(sql, state, judgement.inForce, judgement.id);
  updateSubmission(database, judgement.submission);
  database.touch('queue', 'rejudges');
}

/** A first judgement that has not begun, beside the one that its team has in force for the very same program. */
export interface Repeat {
  id: number;
  submission: number;
  known: number;
  /** The submission that `known` belongs to, and when that was made. */
  original: number;
  at: number;
}

/**
 * Of the judgements with these ids, each with the result that was played last in front. A compile error or a judge
 * error may be the machine's, so it is never known. Nor is a program's result while the host has it rejudged.
 */
export function findRepeats(database: Database, from: number, to: number): Repeat[] {
  return database.all(
    `SELECT j.id, j.submission, k.id AS known, o.id AS original, o.at
     FROM judgements j CROSS JOIN submissions s ON s.id = j.submission
       CROSS JOIN submissions o INDEXED BY submissions_by_team ON o.team = s.team AND o.problem = s.problem
       CROSS JOIN judgements k ON k.id = o.judgement
     WHERE j.id BETWEEN ? AND ? AND j.state = 'waiting' AND j.rejudge IS NULL AND j.setup IS NULL
       AND o.program_hash = s.program_hash AND json_remove(o.program, '$.name') = json_remove(s.program, '$.name')
       AND NOT EXISTS (SELECT 1 FROM submissions twin INDEXED BY submissions_by_team
         CROSS JOIN judgements again ON again.submission = twin.id CROSS JOIN rejudges r ON r.id = again.rejudge
         WHERE twin.team = s.team AND twin.problem = s.problem AND twin.program_hash = s.program_hash AND r.state = 'open')
       AND k.state = 'done' AND k.verdict NOT IN ('CE', 'JE') AND k.with_samples >= j.with_samples
       AND k.setup = (SELECT setup FROM problems WHERE id = s.problem)
       AND EXISTS (SELECT 1 FROM runs WHERE judgement = k.id)
     ORDER BY j.id, k.taken_from IS NOT NULL, k.id DESC`,
    from,
    to,
  );
}

export function lastJudgementId(database: Database): number {
  return database.count('SELECT max(id) FROM judgements');
}

/** Gives it the known result, with the runs and their replays. */
export function takeKnownResult(database: Database, { id, submission, known, original }: Repeat): void {
  const columns = 'setup, with_samples, state, verdict, points, costs, subtasks, free, message, certain, put_off';
  const sql = `UPDATE judgements SET (${columns}) = (SELECT ${columns} FROM judgements WHERE id = ?),
    taken_from = ?, finished_at = ? WHERE id = ?`;
  database.run(sql, known, original, Date.now(), id);
  copyRuns(database, known, id);
  updateSubmission(database, submission);
  database.touch('queue');
}
