import { expect, test } from 'vitest';
import type { LeagueRequest } from '../../src-shared/contract/league.ts';
import { gameName, pairingOf } from '../../src-shared/league/schedule.ts';
import type { LeagueGame } from '../../src-shared/league/types.ts';
import type { Verdict } from '../../src-shared/run.ts';
import { Leagues } from './leagues.ts';

function gameOf(round: number, verdict: Verdict, message = ''): LeagueGame {
  const seat = { rank: 1, verdict, message, cpuMs: 0, wallMs: 0, memoryKb: 0 };
  const players = ['a', 'b'].map((bot) => ({ ...seat, bot }));
  return { test: '', testHash: '', round, players, isolated: true, key: '', cached: true };
}

test('a league with a bot that does not compile comes to its end, and the next go plays those games anew', () => {
  using store = new Leagues(':memory:');
  const league = { terms: 't', bots: 'ab', fresh: false, request: {} as LeagueRequest, target: 2 };
  const [crashed, broken] = [gameOf(0, 'RTE', '"verdict":"CE"'), gameOf(1, 'CE')];
  const id = store.save(null, league);
  for (const game of [crashed, broken]) store.add(id, game);
  // As when a bot joins.
  store.save(id, league);
  store.release(id);
  expect(store.list()).toMatchObject([{ games: 2, target: 2 }]);
  expect([store.games(id), store.gamesUnder('t')]).toEqual([[crashed], [crashed]]);
  expect(store.game(id, gameName(pairingOf(broken)))).toBeNull();

  store.save(id, league);
  store.add(id, gameOf(1, 'AC'));
  expect(store.games(id)).toEqual([crashed, gameOf(1, 'AC')]);
});
