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
