import type { LogEntry } from '../../src-shared/contract/contest-changes.ts';
import type { AuditEntry } from '../../src-shared/contract/contest-judging.ts';
import type { Database } from './database.ts';

/** To be called inside the change that it records, which can then be undone. */
export function audit(database: Database, action: string, text: string): void {
  const sql = 'INSERT INTO audit (at, action, text) VALUES (?, ?, ?)';
  database.journal.logged(database.insert(sql, Date.now(), action, text));
  database.touch('audit');
}

/** Newest first. */
export function readAudit(database: Database, offset = 0, limit = -1): { total: number; rows: AuditEntry[] } {
  return {
    total: database.count('SELECT count(*) FROM audit'),
    rows: database.all('SELECT id, at, action, text FROM audit ORDER BY id DESC LIMIT ? OFFSET ?', limit, offset),
  };
}

/** The same, with what can be undone. */
export function readLog(database: Database, offset = 0, limit = -1): { total: number; rows: LogEntry[] } {
  const sql = `SELECT a.id, at, action, text, change, undone FROM audit a LEFT JOIN changes c ON c.id = change
    ORDER BY a.id DESC LIMIT ? OFFSET ?`;
  const rows = database.all<LogEntry>(sql, limit, offset).map((row) => ({ ...row, undone: !!row.undone }));
  return { total: database.count('SELECT count(*) FROM audit'), rows };
}
