import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { KeptLeague, LeagueRequest } from '../../src-shared/contract/league.ts';
import { gameName, pairingOf } from '../../src-shared/league/schedule.ts';
import type { JoinAnswer, LeagueGame } from '../../src-shared/league/types.ts';
import { isRunning, writableHomeFolder } from '../platform/index.ts';
import { openUserDatabase } from './user-database.ts';

const formatVersion = 1;
const schema = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    terms TEXT NOT NULL,
    bots TEXT NOT NULL,
    fresh INTEGER NOT NULL,
    request TEXT NOT NULL,
    target INTEGER NOT NULL,
    pid INTEGER,
    playedAt INTEGER NOT NULL
  );
  CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    UNIQUE (name, league)
  );
  CREATE INDEX IF NOT EXISTS gamesOfLeague ON games (league);
  CREATE TABLE IF NOT EXISTS joins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    programs TEXT NOT NULL
  );`;

export interface StoredLeague {
  /** All that a game's result depends on besides its players. Leagues with the same terms can share games. */
  terms: string;
  /** Differs wherever the set of bots does. */
  bots: string;
  /** It takes over no games from other leagues. */
  fresh: boolean;
  request: LeagueRequest;
  target: number;
}

/**
 * A game with a bot that did not compile counts for how far its league has come, but is never handed out again: the
 * compiler may be mended by the next go. No message can hold these words, since its quotes are escaped.
 */
const isProvisional = `instr(game, '"verdict":"CE"')`;

const isPlaying = (pid: unknown): boolean => pid === process.pid || (pid !== null && isRunning(Number(pid)));
const toGame = ({ game }: Record<string, unknown>): LeagueGame => ({ ...JSON.parse(String(game)), cached: true });

/** Each league's games, written as they end, so that it can go on after a stop or a kill. */
export class Leagues implements Disposable {
  private readonly db: DatabaseSync;

  constructor(path = join(writableHomeFolder(), 'leagues.sqlite')) {
    this.db = openUserDatabase(path, 'the leagues', formatVersion, schema);
    this.db.exec('PRAGMA synchronous = NORMAL');
  }

  find(terms: string, bots: string): (StoredLeague & { id: number }) | null {
    const select = 'SELECT * FROM leagues WHERE terms = ? AND bots = ? ORDER BY playedAt DESC';
    const row = this.db.prepare(select).get(terms, bots);
    if (!row) return null;
    const [id, target, request] = [Number(row.id), Number(row.target), JSON.parse(String(row.request))];
    return { id, terms, bots, fresh: row.fresh === 1, request, target };
  }

  /** Marks a league as being played by this process, and makes it if there is no `id`. Returns its id. */
  save(id: number | null, league: StoredLeague, inherited: readonly LeagueGame[] = []): number {
    const { terms, bots, fresh, request, target } = league;
    const upsert = `INSERT INTO leagues VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET bots = excluded.bots,
      request = excluded.request, target = excluded.target, pid = excluded.pid, playedAt = excluded.playedAt RETURNING id`;
    const values = [id, terms, bots, Number(fresh), JSON.stringify(request), target, process.pid, Date.now()];
    this.db.exec('BEGIN IMMEDIATE');
    try {
      // A go that begins will play them anew.
      const forget = `DELETE FROM games WHERE league = (SELECT id FROM leagues WHERE id = ? AND pid IS NOT ?) AND ${isProvisional}`;
      this.db.prepare(forget).run(id, process.pid);
      const saved = Number(this.db.prepare(upsert).all(...values)[0].id);
      for (const game of inherited) this.add(saved, game);
      this.db.exec('COMMIT');
      return saved;
    } catch (error) {
      this.db.exec('ROLLBACK');
      throw error;
    }
  }

  release(id: number): void {
    this.db.prepare('UPDATE leagues SET pid = NULL WHERE id = ? AND pid = ?').run(id, process.pid);
  }

  /** Marks it as being played again, if another process that played it too has since let go. */
  reclaim(id: number): void {
    const row = this.db.prepare('SELECT pid FROM leagues WHERE id = ?').get(id);
    if (row && !isPlaying(row.pid)) this.db.prepare('UPDATE leagues SET pid = ? WHERE id = ?').run(process.pid, id);
  }

  add(id: number, game: LeagueGame): void {
    const insert = 'INSERT OR IGNORE INTO games (league, name, game) SELECT id, ?, ? FROM leagues WHERE id = ?';
    this.db.prepare(insert).run(gameName(pairingOf(game)), JSON.stringify({ ...game, cached: undefined }), id);
  }

  /** In the order in which they ended. */
  games(id: number): LeagueGame[] {
    const select = `SELECT game FROM games WHERE league = ? AND NOT ${isProvisional} ORDER BY id`;
    return this.db.prepare(select).all(id).map(toGame);
  }

  /** Those that `games` leaves out, and that the next go forgets. */
  provisionalGames(id: number): LeagueGame[] {
    return this.db.prepare(`SELECT game FROM games WHERE league = ? AND ${isProvisional}`).all(id).map(toGame);
  }

  /** Those of all leagues with these terms, each once. */
  gamesUnder(terms: string): LeagueGame[] {
    const select = `SELECT game, min(games.id) AS first FROM games JOIN leagues ON leagues.id = league
      WHERE terms = ? AND NOT ${isProvisional} GROUP BY name ORDER BY first`;
    return this.db.prepare(select).all(terms).map(toGame);
  }

  /** The league's own if it has one, and else that of another league with its terms, unless it is fresh. */
  game(id: number, name: string): LeagueGame | null {
    const select = `SELECT game FROM leagues AS own, games JOIN leagues AS its ON its.id = league
      WHERE own.id = ? AND name = ? AND (its.id = own.id OR (its.terms = own.terms AND NOT own.fresh))
      AND NOT ${isProvisional} ORDER BY its.id = own.id DESC, games.id DESC`;
    const row = this.db.prepare(select).get(id, name);
    return row ? toGame(row) : null;
  }

  /** The latest first. */
  list(terms: string | null = null): (KeptLeague & { playing: boolean })[] {
    const games = '(SELECT count(*) FROM games WHERE league = leagues.id) AS games';
    const select = `SELECT *, ${games} FROM leagues WHERE terms = coalesce(?, terms) ORDER BY playedAt DESC, id DESC`;
    const rows = this.db.prepare(select).all(terms);
    return rows.map(({ id, request, games, target, playedAt, pid }) => ({
      id: Number(id),
      request: JSON.parse(String(request)),
      games: Number(games),
      target: Number(target),
      playedAt: Number(playedAt),
      playing: isPlaying(pid),
    }));
  }

  remove(id: number): void {
    this.db.prepare('DELETE FROM leagues WHERE id = ?').run(id);
  }

  /** Leaves word for the process that plays the league. Returns a number by which to ask after it. */
  askToJoin(id: number, programs: LeagueRequest['programs']): number {
    const insert = this.db.prepare('INSERT INTO joins (league, programs) VALUES (?, ?)');
    return Number(insert.run(id, JSON.stringify(programs)).lastInsertRowid);
  }

  /** Each is handed out once. Its row stays, and holds null in place of the programs until it holds the answers. */
  takeJoins(id: number): { join: number; programs: LeagueRequest['programs'] }[] {
    const select = "SELECT id, programs FROM joins WHERE league = ? AND json_type(programs) = 'array' ORDER BY id";
    const take = "UPDATE joins SET programs = 'null' WHERE id = ? AND programs = ?";
    return this.db
      .prepare(select)
      .all(id)
      .filter((row) => this.db.prepare(take).run(row.id, row.programs).changes > 0)
      .map((row) => ({ join: Number(row.id), programs: JSON.parse(String(row.programs)) }));
  }

  answer(join: number, answers: JoinAnswer[]): void {
    this.db.prepare('UPDATE joins SET programs = ? WHERE id = ?').run(JSON.stringify({ answers }), join);
  }

  answersTo(join: number): JoinAnswer[] | 'waiting' | 'taken' {
    const row = this.db.prepare('SELECT programs FROM joins WHERE id = ?').get(join);
    const held = row ? JSON.parse(String(row.programs)) : [];
    return Array.isArray(held) ? 'waiting' : (held?.answers ?? 'taken');
  }

  withdraw(join: number): void {
    this.db.prepare('DELETE FROM joins WHERE id = ?').run(join);
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}
