import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { KeptLeague, LeagueRequest } from '../../../src-shared/contract/league.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import type { JoinAnswer, League, LeagueEvent, LeagueStop } from '../../../src-shared/league/types.ts';
import type { Executor } from '../../executor/index.ts';
import { MemoryBlobs, writeWhole } from '../../platform/index.ts';
import { openProblem } from '../../problems/index.ts';
import { Leagues } from '../../store/index.ts';
import { openCache, renamed } from '../cache.ts';
import { placeOf } from '../history-keeper.ts';
import { isOnDisk, loadPlayer, type ProgramChoice, withFullPath } from '../players.ts';
import { Roster } from './roster.ts';
import { Session } from './session.ts';
import { termsOf } from './terms.ts';

/** Games are handed on this often at most, which is as often as anyone can read them. */
const batchMs = 150;
const joinWaitMs = 20_000;

async function* playSession(
  session: Session,
  { watch }: LeagueRequest,
  executor: Executor,
  signal: AbortSignal,
): AsyncGenerator<LeagueEvent, LeagueStop> {
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  function follow(work: Promise<void>): void {
    const ended: Promise<void> = work.catch((error) => void failures.push(error)).finally(() => running.delete(ended));
    running.add(ended);
  }
  for (let [dueAt, handed] = [0, 0]; !session.isFailing; await setImmediate(undefined, { signal })) {
    if (failures.length > 0) throw failures[0];
    // Few are begun ahead, so that the pairing knows as many results as it can.
    for (let begun; running.size < Math.max(4, 2 * executor.slots) && (begun = session.begin());) follow(begun);
    // A game may be that of a bot who has only just joined.
    if (session.hasChanged()) yield { type: 'setup', setup: session.setup };
    if (running.size === 0 || performance.now() >= dueAt) {
      const games = session.ended.splice(0);
      if (games.length > 0) yield { type: 'games', games };
      // Whoever reads them rates all the games again, at a cost that also grows with the cube of the bots.
      dueAt = performance.now() + batchMs + (handed += games.length) / 20 + session.setup.bots.length ** 3 / 40_000;
    }
    const admitting = session.admit();
    if (admitting) follow(admitting);
    else if (session.isDone && !watch) return 'complete';
    await Promise.race([...running, setTimeout(batchMs, undefined, { signal })]);
  }
  return 'failing';
}

/**
 * Plays a league. A request that was made before goes on where it stopped, unless it is `fresh`. Aborting it ends it as
 * interrupted. With `watch` nothing else ends it, and each new build of a program joins.
 */
export async function* playLeague(
  request: LeagueRequest,
  executor: Executor,
  stop: AbortSignal,
  fresh = false,
): AsyncGenerator<LeagueEvent> {
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  setMaxListeners(0, signal);
  const blobs = new MemoryBlobs();
  const problem = await openProblem(request.problem, blobs, executor, signal);
  const terms = termsOf(problem, request);
  const roster = new Roster(problem, blobs);
  for (const choice of request.programs) roster.add(choice);
  if (roster.ids.length < terms.seats) {
    const solvers = problem.solvers.length > 0 ? `, such as ${problem.solvers.join(' or ')}` : '';
    throw new UserError(
      `Each game is for ${terms.seats} players, and you gave ${counted(roster.ids.length, 'program')}. Add ${terms.seats - roster.ids.length} more${solvers}.`,
    );
  }
  if (request.watch && !request.programs.some(({ program }) => isOnDisk(program)))
    throw new UserError('There is no file to watch. Give the path of a program.');

  using store = new Leagues();
  using cache = openCache();
  const options = { problem, executor, cache, blobs, limits: request.limits, portable: request.portable, signal };
  const session = new Session({ request, terms, roster, store, options }, fresh);
  let stopped: LeagueStop;
  try {
    yield { type: 'setup', setup: session.setup };
    stopped = yield* playSession(session, request, executor, signal);
  } catch (error) {
    if (!stop.aborted) throw error;
    stopped = session.isDone ? 'complete' : 'interrupted';
  } finally {
    over.abort();
    store.release(session.id);
  }
  if (session.hasChanged()) yield { type: 'setup', setup: session.setup };
  if (session.ended.length > 0) yield { type: 'games', games: session.ended.splice(0) };
  yield { type: 'end', stopped };
}

const notPlaying = (): UserError =>
  new UserError('No such league is being played. Start it again with these programs added: the games so far are kept.');

/** The leagues of a problem that some process is playing, the latest first. Refuses if there is none. */
export function leaguesInPlay(problem: string): KeptLeague[] {
  using store = new Leagues();
  const leagues = store
    .list()
    .filter(({ playing, request }) => playing && placeOf(request.problem) === placeOf(problem));
  if (leagues.length === 0) throw notPlaying();
  return leagues;
}

/** Adds programs to a league that some process is playing. Returns what became of each. */
export async function joinLeague(league: number, choices: ProgramChoice[], executor: Executor): Promise<JoinAnswer[]> {
  using store = new Leagues();
  const found = store.list().find(({ id, playing }) => playing && id === league);
  if (!found) throw notPlaying();
  // A mistyped path is refused here, where the user is looking.
  const blobs = new MemoryBlobs();
  const problem = await openProblem(found.request.problem, blobs, executor);
  for (const choice of choices) loadPlayer(choice, problem, blobs);

  const asked = store.askToJoin(found.id, choices.map(withFullPath));
  const mayAnswer = (): boolean => store.list().some(({ id, playing }) => id === found.id && playing);
  try {
    for (const end = Date.now() + joinWaitMs; ; await setTimeout(batchMs)) {
      // In this order, since a league may answer and then end.
      const [isPlaying, answers] = [mayAnswer(), store.answersTo(asked)];
      if (Array.isArray(answers)) return answers;
      if (!isPlaying || (answers === 'waiting' && Date.now() > end)) throw notPlaying();
    }
  } finally {
    store.withdraw(asked);
  }
}

/** Writes each game's replay that the cache still has. Returns the files, in the order of the games. */
export function saveReplays({ setup, games }: League, folder: string): (string | null)[] {
  using cache = openCache();
  const labels = new Map(setup.bots.map(({ id, label }) => [id, label]));
  return games.map(({ key, players }, index) => {
    const replay = cache.replay(key);
    if (!replay) return null;
    const names = players.map(({ bot }) => labels.get(bot) ?? '');
    const stems = names.map((name) =>
      name
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .replace(/^_|_$/g, '')
        .slice(-20),
    );
    const path = join(folder, `${String(index + 1).padStart(4, '0')}-${stems.join('-').slice(0, 60)}.replay`);
    writeWhole(path, renamed(replay, names));
    return path;
  });
}

export function keptLeagues(): KeptLeague[] {
  using store = new Leagues();
  return store.list();
}

export function removeLeague(id: number): void {
  using store = new Leagues();
  store.remove(id);
}
