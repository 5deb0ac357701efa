import type { Rejudge } from '../../src-shared/contract/contest-judging.ts';
import type { Database } from './database.ts';

/** A problem's id with a setup's. */
export type SetupChanges = [problem: string, setup: number][];

interface RejudgeRow extends Pick<Rejudge, 'id' | 'title' | 'startedAt' | 'done' | 'total'> {
  state: 'open' | 'applied' | 'dropped';
  final: number;
}

export function insertRejudge(database: Database, title: string, setups?: SetupChanges): number {
  database.touch('rejudges');
  const sql = `INSERT INTO rejudges VALUES (NULL, ?, ?, 'open', ?)`;
  return database.insert(sql, title, setups && JSON.stringify(setups), Date.now());
}

/** Newest first. */
export function readRejudges(database: Database): Rejudge[] {
  return database
    .all<RejudgeRow>(
      `SELECT id, title, state, started_at AS startedAt, setups IS NOT NULL AS final,
         (SELECT count(*) FROM judgements WHERE rejudge = r.id AND state = 'done') AS done,
         (SELECT count(*) FROM judgements WHERE rejudge = r.id) AS total FROM rejudges r ORDER BY id DESC`,
    )
    .map(({ state, ...row }) => {
      const progress = row.done < row.total ? 'judging' : 'ready';
      return { ...row, final: !!row.final, state: state === 'open' ? progress : state };
    });
}

export function setupChangesOf(database: Database, id: number): SetupChanges {
  return JSON.parse(database.value<string>('SELECT setups FROM rejudges WHERE id = ?', id) ?? '[]') as SetupChanges;
}

/** Each of its judgements, with the one that is in force for the same submission. */
export function rejudged(
  database: Database,
  id: number,
): { judgement: number; submission: number; inForce: number | null }[] {
  return database.all(
    `SELECT j.id AS judgement, s.id AS submission, s.judgement AS inForce
     FROM judgements j JOIN submissions s ON s.id = j.submission WHERE j.rejudge = ?`,
    id,
  );
}

export function closeRejudge(database: Database, id: number, state: 'applied' | 'dropped'): void {
  database.run('UPDATE rejudges SET state = ? WHERE id = ?', state, id);
  database.touch('rejudges', 'runs');
}
