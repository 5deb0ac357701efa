import type { AuditEntry } from '../../src-shared/contract/contest-judging.ts';
import type { Database } from './database.ts';

/** To be called inside the change that it records. */
export function audit(database: Database, action: string, text: string): void {
  database.run('INSERT INTO audit (at, action, text) VALUES (?, ?, ?)', Date.now(), action, text);
  database.touch('audit');
}

/** Newest first. */
export function readAudit(database: Database, offset = 0, limit = -1): { total: number; rows: AuditEntry[] } {
  return {
    total: database.count('SELECT count(*) FROM audit'),
    rows: database.all('SELECT id, at, action, text FROM audit ORDER BY id DESC LIMIT ? OFFSET ?', limit, offset),
  };
}
