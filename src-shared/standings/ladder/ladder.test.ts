import { expect, test } from 'vitest';
import { result, team } from '../testing/facts.ts';
import { Ladder } from './ladder.ts';

/** The second of three submissions was rejudged, and is now bot 4. */
function finalAfter(played: string[]) {
  const entries = [1, 4, 3].map((id, at) => {
    const bot = { id, team: `t${at}` };
    const attempt = { id: at + 1, team: bot.team, problem: 'p', time: 0, result: { ...result([1]), bot } };
    return { team: team(bot.team), attempts: [attempt] };
  });
  const games = played.map((seats, id) => {
    const outcome = { ranks: [1, 2, 3], faults: [false, false, false] };
    return { id, problem: 'p', final: 3, round: 0, bots: [...seats].map(Number), ...outcome };
  });
  return new Ladder({ players: 3, games: 3 }, entries, games, false).final;
}

test.each([
  [[], ['143', '431', '314']],
  [['143'], ['431', '314']],
  // Version 0.3.0 seated a rejudged bot last.
  [['134'], ['341', '413']],
  [['134', '341', '413'], []],
])('a final that has played %j goes on with %j', (played, left) => {
  expect(finalAfter(played).left.map(({ bots }) => bots.join(''))).toEqual(left);
});
