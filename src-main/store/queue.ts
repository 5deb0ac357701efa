import type { Database } from './database.ts';
import { type JudgementRow, readJudgement } from './judgements.ts';
import { demoteReplays } from './replays.ts';
import { updateSubmission } from './submissions.ts';

/** A process that judges. */
export interface JudgeRow {
  id: string;
  host: string;
  pid: number;
  seenAt: number;
}

interface Placement {
  /** It waits behind all first judgements, and is not put in force. */
  rejudge?: number;
  /** By default, the problem's setup at the time when judging begins. */
  setup?: number;
  /** Play the problem's samples first, though they do not score. */
  withSamples?: boolean;
}

const waiting = `judgements INDEXED BY judgements_waiting WHERE state = 'waiting'`;

/**
 * Queues a submission fairly. The queue is served in turns, and a team gets one place in each: the turn now being
 * served, or the one after its last. So a team that sends a hundred programs holds up each other team by one.
 */
export function enqueue(database: Database, submission: number, { rejudge, setup, withSamples }: Placement = {}): void {
  const lane = rejudge === undefined ? 0 : 1;
  const team = database.value<string>('SELECT team FROM submissions WHERE id = ?', submission);
  const serving = database.value<number>(`SELECT turn FROM ${waiting} AND lane = ? ORDER BY turn LIMIT 1`, lane);
  const sql = `SELECT turn FROM judgements WHERE team = ? AND lane = ? AND state != 'cancelled' ORDER BY turn DESC LIMIT 1`;
  const own = database.count(sql, team, lane);
  // No turn exceeds its judgement's id, so an empty queue starts after all earlier turns.
  const turn = Math.max(own + 1, serving ?? database.count('SELECT max(id) FROM judgements') + 1);
  const insert = `INSERT INTO judgements (submission, team, rejudge, setup, with_samples, lane, turn, state)
     VALUES (?, ?, ?, ?, ?, ?, ?, 'waiting')`;
  const judgement = database.insert(insert, submission, team, rejudge, setup, withSamples ?? false, lane, turn);
  if (rejudge === undefined) updateSubmission(database, submission, { judgement });
  database.touch('queue');
}

export function nextInQueue(database: Database): number | undefined {
  return database.value(`SELECT id FROM ${waiting} AND judge IS NULL ORDER BY lane, turn, id LIMIT 1`);
}

/** Takes the next judgement that no one has. Only the holder of a claim may record its runs. */
export function claimNext(database: Database, judge: JudgeRow): JudgementRow | undefined {
  const id = nextInQueue(database);
  if (id === undefined) return undefined;
  markAlive(database, judge);
  const sql = `UPDATE judgements SET judge = ?, setup = coalesce(setup,
       (SELECT p.setup FROM submissions s JOIN problems p ON p.id = s.problem WHERE s.id = submission)) WHERE id = ?`;
  database.run(sql, judge.id, id);
  database.touch('queue');
  return readJudgement(database, id);
}

export function countWaiting(database: Database): number {
  return database.count(`SELECT count(*) FROM ${waiting}`);
}

/** How many runs the queue has yet to play, not counting samples. */
export function countRunsLeft(database: Database): number {
  const planned = database.count(
    `SELECT sum(count * (SELECT json_array_length(json, '$.tests') FROM setups WHERE id = planned)) FROM (
       SELECT count(*) AS count, coalesce(setup, (SELECT p.setup FROM submissions s JOIN problems p ON p.id = s.problem
         WHERE s.id = submission)) AS planned FROM ${waiting} GROUP BY planned)`,
  );
  const sql = `SELECT count(*) FROM runs WHERE position >= 0 AND judgement IN (SELECT id FROM ${waiting})`;
  return planned - database.count(sql);
}

/** How many wait in front of it. */
export function countAhead(database: Database, judgement: number): number {
  const sql = `SELECT count(*) FROM ${waiting} AND (lane, turn, id) < (SELECT lane, turn, id FROM judgements WHERE id = ?)`;
  return database.count(sql, judgement);
}

/** Cancels a submission's first judgement, or a rejudge's, or else all first judgements. Returns how many waited. */
export function cancelWaiting(database: Database, of: { submission?: number; rejudge?: number } = {}): number {
  const sql = `UPDATE judgements SET state = 'cancelled', judge = NULL
     WHERE state = 'waiting' AND iif(lane = 0, NULL, rejudge) IS ? AND submission = coalesce(?, submission)
     RETURNING id, submission`;
  const cancelled = database.all<{ id: number; submission: number }>(sql, of.rejudge, of.submission);
  for (const { id, submission } of cancelled) {
    demoteReplays(database, id);
    if (of.rejudge === undefined) updateSubmission(database, submission);
  }
  database.touch('queue');
  return cancelled.length;
}

export interface JudgeErrorRow {
  submission: number;
  judgement: number;
  /** Its problem's present one. */
  setup: number;
  withSamples: number;
  message: string;
}

/** The submissions whose result is a judge error, as far as they can be judged here and the host has not ruled on them. */
export function readJudgeErrors(database: Database): JudgeErrorRow[] {
  return database.all(
    `SELECT s.id AS submission, j.id AS judgement, p.setup, j.with_samples AS withSamples, j.message
     FROM judgements j CROSS JOIN submissions s ON s.id = j.submission JOIN problems p ON p.id = s.problem
     WHERE j.verdict = 'JE' AND s.judgement = j.id AND s.override IS NULL AND NOT s.ignored
       AND s.program IS NOT NULL AND p.setup IS NOT NULL ORDER BY s.id`,
  );
}

export function readJudges(database: Database): JudgeRow[] {
  return database.all('SELECT id, host, pid, seen_at AS seenAt FROM judges');
}

export function markAlive(database: Database, { id, host, pid, seenAt }: JudgeRow): void {
  const sql = 'INSERT INTO judges VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at';
  database.run(sql, id, host, pid, seenAt);
}

/** Gives its claims back to the queue. The runs that it recorded stay, and are not played again. */
export function removeJudge(database: Database, id: string): void {
  if (database.run('DELETE FROM judges WHERE id = ?', id) > 0) database.touch('queue');
}
