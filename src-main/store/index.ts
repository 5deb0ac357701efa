// SQLite and its migrations. No other room has SQL. Each of these files is the queries of a few tables, all for others.
export * from './audit.ts';
export * from './backups.ts';
export * from './blobs.ts';
export * from './build-history.ts';
export * from './file.ts';
export * from './judgements.ts';
export * from './problems.ts';
export * from './queue.ts';
export * from './replays.ts';
export * from './run-cache.ts';
export * from './runs.ts';
export * from './secrets.ts';
export * from './settings.ts';
export * from './site.ts';
export * from './submissions.ts';
export * from './teams.ts';
export * from './trials.ts';
export type { Database } from './database.ts';
