import type { ListedRun, RunFilter } from '../../src-shared/contract/contest-runs.ts';
import type { Evaluation } from '../judge/index.ts';
import type { TestCase } from '../problems/index.ts';
import type { Database, Value } from './database.ts';
import { copyReplay, insertReplay } from './replays.ts';

export interface StoredRun extends ListedRun {
  position: number;
  testHash: string;
}

const joined = `runs r JOIN judgements j ON j.id = r.judgement JOIN submissions s ON s.id = j.submission
  JOIN teams t ON t.id = s.team`;
const hasReplay = 'EXISTS (SELECT 1 FROM replay_worth WHERE run = r.id)';
const inForce = 's.judgement = j.id';

function select(database: Database, rest: string, ...values: Value[]): StoredRun[] {
  const sql = `SELECT r.id, r.position, r.test, r.test_hash AS testHash, r.sample, r.verdict, r.cost, r.points,
    r.cpu_ms AS cpuMs, r.team_cpu_ms AS teamCpuMs, r.wall_ms AS wallMs, r.memory_kb AS memoryKb, r.message, r.isolated,
    r.judged_by AS judgedBy, ${hasReplay} AS hasReplay, s.id AS submission, s.team, t.name AS teamName, s.problem,
    s.program ->> 'name' AS program FROM ${joined} ${rest}`;
  return database.all<StoredRun>(sql, ...values).map((run) => ({
    ...run,
    teamCpuMs: run.teamCpuMs ?? undefined,
    sample: !!run.sample,
    isolated: !!run.isolated,
    hasReplay: !!run.hasReplay,
  }));
}

export function insertRun(
  database: Database,
  judgement: number,
  position: number,
  test: TestCase,
  judged: Evaluation,
): void {
  const { verdict, cost, points, cpuMs, teamCpuMs, wallMs, memoryKb, message, isolated } = judged.result;
  const sql = 'INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
  const place = [judgement, position, test.name, test.hash, test.sample];
  const used = [cpuMs, teamCpuMs, wallMs, memoryKb];
  const run = database.insert(sql, ...place, verdict, cost, points, ...used, message, isolated, judged.judgedBy);
  if (judged.replay) insertReplay(database, run, judged.replay);
  database.touch('runs', 'queue');
}

export function copyRuns(database: Database, from: number, to: number): void {
  const sql = `INSERT INTO runs SELECT NULL, ?, position, test, test_hash, sample, verdict, cost, points, cpu_ms,
    team_cpu_ms, wall_ms, memory_kb, message, isolated, judged_by FROM runs WHERE id = ?`;
  for (const { id } of database.all<{ id: number }>('SELECT id FROM runs WHERE judgement = ? ORDER BY position', from))
    copyReplay(database, id, database.insert(sql, to, id));
  database.touch('runs');
}

/** In the order of their tests. */
export function runsOf(database: Database, judgement: number): StoredRun[] {
  return select(database, 'WHERE j.id = ? ORDER BY r.position', judgement);
}

/** How many of its tests that score have been played. */
export function countRuns(database: Database, judgement: number): number {
  return database.count('SELECT count(*) FROM runs WHERE judgement = ? AND position >= 0', judgement);
}

/** Goes up by one with each run recorded. */
export function lastRunId(database: Database): number {
  return database.count('SELECT max(id) FROM runs');
}

export function readRun(database: Database, id: number): StoredRun | undefined {
  return select(database, 'WHERE r.id = ?', id)[0];
}

export function bestRun(database: Database, like: StoredRun, better: 'lower' | 'higher'): StoredRun | undefined {
  return select(
    database,
    `WHERE ${inForce} AND s.problem = ? AND r.test_hash = ? AND r.verdict = 'AC' AND ${hasReplay}
     ORDER BY r.cost ${better === 'lower' ? 'ASC' : 'DESC'} NULLS LAST, r.id LIMIT 1`,
    like.problem,
    like.testHash,
  )[0];
}

const sortColumns: Record<RunFilter['sort'], string> = {
  id: 'r.id',
  team: 't.name_key',
  problem: 's.problem',
  verdict: 'r.verdict',
  test: 'r.test',
  cost: 'r.cost',
  cpuMs: 'r.cpu_ms',
  memoryKb: 'r.memory_kb',
};

/** Among the judgements in force. */
export function listRuns(database: Database, filter: RunFilter): { total: number; rows: StoredRun[] } {
  const given = Object.entries({
    's.team =': filter.team,
    's.problem =': filter.problem,
    's.id =': filter.submission,
    'r.verdict =': filter.verdict,
    'r.test =': filter.test,
    'r.cost >=': filter.minCost,
    'r.cost <=': filter.maxCost,
  }).filter(([, value]) => value !== undefined);
  const where = `WHERE ${[inForce, ...given.map(([test]) => `${test} ?`)].join(' AND ')}`;
  const values = given.map(([, value]) => value);
  const order = `ORDER BY ${sortColumns[filter.sort]} ${filter.descending ? 'DESC' : 'ASC'} NULLS LAST, r.id`;
  return {
    total: database.count(`SELECT count(*) FROM ${joined} ${where}`, ...values),
    rows: select(database, `${where} ${order} LIMIT ? OFFSET ?`, ...values, filter.limit, filter.offset),
  };
}
