import type { Database } from './database.ts';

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
