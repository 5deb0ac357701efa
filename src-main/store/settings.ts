import { type Settings, settingsSchema } from '../../src-shared/contract/contest-types.ts';
import type { Database } from './database.ts';

/** What the host does not set in the form. */
export interface Identity {
  /** Random, and the same in every copy of the file. */
  id: string;
  createdAt: number;
  /** The secret that generated tests come from. */
  seed: string;
}

/** Any JSON value of the contest's own, by key. */
export function readValue<Value>(database: Database, key: string): Value | undefined {
  const json = database.value<string>('SELECT json FROM settings WHERE key = ?', key);
  return json === undefined ? undefined : (JSON.parse(json) as Value);
}

export function writeValue(database: Database, key: string, value: unknown): void {
  const sql = 'INSERT INTO settings VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET json = excluded.json';
  database.run(sql, key, JSON.stringify(value));
}

export function readSettings(database: Database): Settings {
  return settingsSchema.parse(readValue(database, 'settings'));
}

export function writeSettings(database: Database, settings: Settings): void {
  writeValue(database, 'settings', settings);
  database.touch('setup');
}

export function readIdentity(database: Database): Identity {
  return readValue(database, 'identity') as Identity;
}

export function writeIdentity(database: Database, identity: Identity): void {
  writeValue(database, 'identity', identity);
}

export function isPaused(database: Database): boolean {
  return readValue(database, 'queue paused') === true;
}

export function setPaused(database: Database, paused: boolean): void {
  writeValue(database, 'queue paused', paused);
  database.touch('queue');
}
