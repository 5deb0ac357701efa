import type { JuryMessage } from '../../src-shared/contract/site-host.ts';
import type { Message } from '../../src-shared/contract/site-types.ts';
import type { Database, Value } from './database.ts';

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

/** Returns whether there is such a message. */
export function writeAnswer(database: Database, id: number, text: string, toAll: boolean, at: number): boolean {
  database.touch('site');
  const sql = 'UPDATE messages SET answer = ?, to_all = ? OR team IS NULL, answered_at = ? WHERE id = ?';
  return database.run(sql, text, toAll, at, id) > 0;
}
