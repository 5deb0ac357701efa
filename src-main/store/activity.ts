import type { Database } from './database.ts';

/** The teams that have a submission or a trial run which has changed since that revision, or is under way. */
export function activeTeams(database: Database, since: number): string[] {
  const sql = `SELECT team FROM submissions INDEXED BY submissions_by_revision WHERE revision > ?
    UNION ALL SELECT team FROM judgements INDEXED BY judgements_by_judge WHERE judge IS NOT NULL
    UNION ALL SELECT team FROM trials INDEXED BY trials_by_revision WHERE revision > ?
    UNION ALL SELECT team FROM trials INDEXED BY trials_waiting WHERE result IS NULL`;
  return database.all<{ team: string }>(sql, since, since).map(({ team }) => team);
}

/** The submissions that wait for their first judgement, in the order in which they are served. */
export function waitingInOrder(database: Database): { submission: number; team: string }[] {
  return database.all(
    `SELECT submission, team FROM judgements INDEXED BY judgements_waiting
     WHERE state = 'waiting' AND lane = 0 ORDER BY turn, id`,
  );
}

/** How many submissions a team has made after a moment, and how large all of its programs are together. */
export function usageOf(database: Database, team: string, after: number): { recent: number; bytes: number } {
  const sql = `SELECT total(s.at > ?) AS recent, total(length(b.data)) AS bytes
    FROM submissions s JOIN blobs b ON b.hash = s.program_hash WHERE s.team = ?`;
  return database.all<{ recent: number; bytes: number }>(sql, after, team)[0];
}
