import type { JuryMessage } from '../../src-shared/contract/site-host.ts';
import type { Message } from '../../src-shared/contract/site-types.ts';
import type { Database, Value } from './database.ts';

/** By team. */
export function readCodes(database: Database): Map<string, string> {
  const rows = database.all<{ team: string; code: string }>('SELECT team, code FROM codes');
  return new Map(rows.map(({ team, code }) => [team, code]));
}

/** Signs out whoever had the team's old code. */
export function writeCode(database: Database, team: string, code: string): void {
  database.run('INSERT INTO codes VALUES (?, ?) ON CONFLICT (team) DO UPDATE SET code = excluded.code', team, code);
  database.run('DELETE FROM sessions WHERE team = ?', team);
  database.touch('site');
}

export function teamWithCode(database: Database, code: string): string | undefined {
  return database.value('SELECT team FROM codes WHERE code = ?', code);
}

/** Keeps only the team's latest sessions. */
export function insertSession(database: Database, hash: string, team: string, kept: number): void {
  database.run('INSERT INTO sessions VALUES (?, ?)', hash, team);
  const oldest = 'SELECT rowid FROM sessions WHERE team = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?';
  if (database.run(`DELETE FROM sessions WHERE rowid IN (${oldest})`, team, kept) > 0) database.touch('site');
}

export function teamOfSession(database: Database, hash: string): string | undefined {
  return database.value('SELECT team FROM sessions WHERE hash = ?', hash);
}

export function deleteSession(database: Database, hash: string): void {
  database.run('DELETE FROM sessions WHERE hash = ?', hash);
  database.touch('site');
}

const columns = 'm.id, problem, question, asked_at AS askedAt, answer, answered_at AS answeredAt, to_all AS toAll';
const newestFirst = 'ORDER BY coalesce(answered_at, asked_at) DESC, m.id DESC';

function select<Row extends Message>(database: Database, sql: string, ...values: Value[]): Row[] {
  return database.all<Row>(sql, ...values).map((row) => ({ ...row, toAll: !!row.toAll }));
}

export function allMessages(database: Database): JuryMessage[] {
  const from = 'messages m LEFT JOIN teams t ON t.id = m.team';
  return select(database, `SELECT ${columns}, t.name AS teamName FROM ${from} ${newestFirst}`);
}

/** A team's own questions, and all that went to everyone. None says who asked. */
export function messagesFor(database: Database, team: string): Message[] {
  return select(database, `SELECT ${columns} FROM messages m WHERE to_all OR team = ? ${newestFirst}`, team);
}

/** Without a team and a question, it is an announcement that is yet to get its text. */
export function insertMessage(
  database: Database,
  { team, problem, question, at }: { team?: string; problem: string | null; question?: string; at?: number },
): number {
  database.touch('site');
  const sql = 'INSERT INTO messages (team, problem, question, asked_at) VALUES (?, ?, ?, ?)';
  return database.insert(sql, team, problem, question, at);
}

export function passMessages(database: Database, from: string, to: string): void {
  database.run('UPDATE messages SET team = ? WHERE team = ?', to, from);
  database.touch('site');
}

/** Returns whether there is such a message. One that went to all stays with all, who must see its correction. */
export function writeAnswer(database: Database, id: number, text: string, toAll: boolean, at: number): boolean {
  database.touch('site');
  const sql = 'UPDATE messages SET answer = ?, to_all = ? OR to_all OR team IS NULL, answered_at = ? WHERE id = ?';
  return database.run(sql, text, toAll, at, id) > 0;
}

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
