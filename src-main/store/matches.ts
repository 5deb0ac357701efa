// The games between a contest's bots: those that wait, and those that are facts.
import type { RunResult } from '../../src-shared/run.ts';
import type { Game, PlannedGame } from '../../src-shared/standings/facts.ts';
import type { Database } from './database.ts';
import { type JudgeRow, markAlive } from './queue.ts';

/** A guest is a bot that the others must not learn of. */
export const MatchKind = { ladder: 0, guest: 1, final: 2 } as const;
/** No hidden game holds up the public's, and a room that waits for the final does not wait for guests. */
const orderOfPlay = [MatchKind.ladder, MatchKind.final, MatchKind.guest];

export interface NewMatch extends PlannedGame {
  key: string;
  problem: string;
  setup: number;
  kind: number;
  /** For a final, the length of the contest that it ends. */
  lengthMs: number | null;
}

export interface MatchOutcome {
  results: RunResult[];
  test: string;
  moves: number;
  judgedBy: string;
}

export interface MatchRow extends NewMatch {
  id: number;
  judge: string | null;
  /** Null while it waits. */
  outcome: (MatchOutcome & { hasReplay: boolean }) | null;
}

const waiting = 'matches INDEXED BY matches_waiting WHERE results IS NULL';
/** A match with other limits, fields or players than its problem now has counts for nothing. */
const inForce = 'setup = (SELECT p.setup FROM problems p WHERE p.id = problem)';

export const hasMatch = (database: Database, key: string): boolean =>
  database.count('SELECT count(*) FROM matches WHERE key = ?', key) > 0;

/** The names of the fields on which a match's meeting has been played. Its games' keys differ only after the last slash. */
export function fieldsOfMeeting(database: Database, { key }: NewMatch): string[] {
  const meeting = key.slice(0, key.lastIndexOf('/'));
  // "0" is the character after "/".
  const sql = 'SELECT test FROM matches WHERE key > ? AND key < ? AND test IS NOT NULL';
  return database.all<{ test: string }>(sql, `${meeting}/`, `${meeting}0`).map(({ test }) => test);
}

export function insertMatches(database: Database, matches: readonly NewMatch[]): void {
  const sql = `INSERT OR IGNORE INTO matches (key, problem, setup, kind, round, final, length_ms, bots)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;
  for (const { key, problem, setup, kind, round, final, lengthMs, bots } of matches)
    database.run(sql, key, problem, setup, kind, round, final, lengthMs, JSON.stringify(bots));
  database.touch('queue');
}

/** With those under way. */
export function waitingMatches(
  database: Database,
): { problem: string; kind: number; count: number; unclaimed: number }[] {
  return database.all(
    `SELECT problem, kind, count(*) AS count, sum(judge IS NULL) AS unclaimed FROM ${waiting} GROUP BY problem, kind`,
  );
}

export function nextMatch(database: Database): number | undefined {
  const sql = `SELECT id FROM ${waiting} AND judge IS NULL AND kind = ? ORDER BY round, id LIMIT 1`;
  return orderOfPlay.map((kind) => database.value<number>(sql, kind)).find((id) => id !== undefined);
}

/** The guests' and the finals' games, not yet begun, that have a player other than these, or end a contest of another length. */
export function outdatedMatches(
  database: Database,
  problem: string,
  bots: readonly number[],
  lengthMs: number | null,
): number[] {
  const sql = `SELECT id FROM ${waiting} AND judge IS NULL AND kind > ${MatchKind.ladder} AND problem = ?
    AND (final IS NOT NULL AND length_ms IS NOT ?
      OR EXISTS (SELECT 1 FROM json_each(bots) WHERE value NOT IN (SELECT value FROM json_each(?))))`;
  return database.all<{ id: number }>(sql, problem, lengthMs, JSON.stringify(bots)).map(({ id }) => id);
}

export function claimMatch(database: Database, id: number, judge: JudgeRow): void {
  markAlive(database, judge);
  database.run('UPDATE matches SET judge = ? WHERE id = ?', judge.id, id);
}

export const holderOfMatch = (database: Database, id: number): string | undefined =>
  database.value('SELECT judge FROM matches WHERE id = ?', id);

/** Unless it has been played meanwhile. */
export function deleteMatch(database: Database, id: number): void {
  database.run('DELETE FROM matches WHERE id = ? AND results IS NULL', id);
  database.touch('queue');
}

export function readMatch(database: Database, id: number): MatchRow | undefined {
  const row = database.get<
    Omit<MatchRow & MatchOutcome, 'bots' | 'results' | 'outcome'> & {
      bots: string;
      results: string | null;
      kept: number;
    }
  >(
    `SELECT id, key, problem, setup, kind, round, final, length_ms AS lengthMs, bots, judge, results, test, moves,
       judged_by AS judgedBy, EXISTS (SELECT 1 FROM match_replays WHERE match = id) AS kept FROM matches WHERE id = ?`,
    id,
  );
  if (!row) return undefined;
  const { bots, results, test, moves, judgedBy, kept, ...match } = row;
  const outcome =
    results === null ? null : { results: JSON.parse(results) as RunResult[], test, moves, judgedBy, hasReplay: !!kept };
  return { ...match, bots: JSON.parse(bots) as number[], outcome };
}

export function finishMatch(database: Database, id: number, outcome: MatchOutcome, replay: Uint8Array | null): void {
  const { results, test, moves, judgedBy } = outcome;
  const sql =
    'UPDATE matches SET judge = NULL, results = ?, test = ?, moves = ?, judged_by = ?, revision = ? WHERE id = ?';
  database.run(sql, JSON.stringify(results), test, moves, judgedBy, database.revision(), id);
  if (replay)
    database.run(
      'INSERT INTO match_replays SELECT id, kind, ?, ? FROM matches WHERE id = ?',
      replay.length,
      replay,
      id,
    );
  database.touch('matches', 'queue');
}

/** All that count, or those played after a revision. The final of a contest that has since been extended does not. */
export function readGames(database: Database, lengthMs: number | null, since = -1): Game[] {
  const sql = `SELECT id, problem, round, final, bots,
      (SELECT json_group_array(json_array(value ->> 'rank', value ->> 'verdict')) FROM json_each(results)) AS seats
    FROM matches WHERE revision > ? AND ${inForce}
      AND (final IS NULL OR length_ms IS ?)`;
  return database
    .all<Omit<Game, 'bots' | 'ranks' | 'faults'> & { bots: string; seats: string }>(sql, since, lengthMs)
    .map(({ bots, seats, ...game }) => {
      const results = JSON.parse(seats) as [rank: number | null, verdict: string][];
      const ranks = results.flatMap(([rank]) => rank ?? []);
      return {
        ...game,
        bots: JSON.parse(bots) as number[],
        ranks: ranks.length === results.length ? ranks : null,
        faults: results.map(([, verdict]) => verdict !== 'AC'),
      };
    });
}

/** Those that ended in a judge error, and were not played for the sake of a setup that is gone. */
export function voidMatches(database: Database): { id: number; message: string }[] {
  return database.all(
    `SELECT id, results ->> '$[0].message' AS message FROM matches INDEXED BY matches_void
     WHERE results ->> '$[0].verdict' = 'JE' AND ${inForce} ORDER BY id`,
  );
}

/** Has them played again. */
export function requeueMatches(database: Database, matches: readonly { id: number }[]): void {
  for (const { id } of matches) {
    database.run('UPDATE matches SET results = NULL, revision = NULL WHERE id = ?', id);
    database.run('DELETE FROM match_replays WHERE match = ?', id);
    // A board only ever takes games in, so all are made anew.
    database.touch('setup', 'matches', 'queue');
  }
}

export function readMatchReplay(database: Database, id: number): Uint8Array | undefined {
  return database.value('SELECT data FROM match_replays WHERE match = ?', id);
}
