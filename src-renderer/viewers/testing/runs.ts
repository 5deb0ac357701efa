// Runs of the bundled solvers' methods, played in this process. `spoil` rewrites each line, to make a run fail.
import { commandsOf, readBriefing, type Agent } from '../../../solvers/maze/common/agent.ts';
import type { Method as StringMethod } from '../../../solvers/string/protocol.ts';
import type { Method as TrianglesMethod } from '../../../solvers/triangles/protocol.ts';
import { mazeGame } from '../../../src-shared/games/maze/index.ts';
import type { MazeTest } from '../../../src-shared/games/maze/test.ts';
import { stringGame } from '../../../src-shared/games/string/index.ts';
import { sitDown } from '../../../src-shared/games/testing/play.ts';
import type { Game } from '../../../src-shared/games/game.ts';
import { trianglesGame } from '../../../src-shared/games/triangles/index.ts';
import type { TrianglesTest } from '../../../src-shared/games/triangles/test.ts';

const asIs = (line: string) => line;

export function stringRun(secret: string, method: StringMethod, spoil = asIs) {
  const table = sitDown(stringGame, { secret });
  const spell = (letters: Uint8Array) => String.fromCharCode(...letters.map((letter) => letter + 97));
  const found = method(secret.length, (guess) => Number(table.say(`? ${spell(guess)}`)));
  table.say(spoil(`! ${spell(found)}`));
  return table.replay();
}

export function trianglesRun(test: TrianglesTest, method: TrianglesMethod, spoil = (matrix: number[][]) => matrix) {
  const table = sitDown(trianglesGame, test);
  const matrix = method(test.size, (a, b, c) => Number(table.say(`? ${a + 1} ${b + 1} ${c + 1}`)));
  for (const line of ['!', ...spoil(matrix).map((row) => row.join(''))]) table.say(line);
  if (!table.match.outcome) table.exit();
  return table.replay();
}

export function mazeRun(test: MazeTest, agent: Agent, spoil = asIs) {
  const { match, heard, say, replay } = sitDown(mazeGame, test);
  const plays = heard.map(([opening]) => commandsOf(agent, readBriefing(opening)));
  while (!match.outcome) say(spoil(plays[match.turn].next(heard[match.turn].at(-1)!).value));
  return replay();
}

/** Plays these lines, or as many as the game takes. */
export function scriptedRun<Test>(game: Game<Test>, test: Test, lines: readonly string[]) {
  const table = sitDown(game, test);
  for (const line of lines) if (!table.match.outcome) table.say(line);
  return table.replay();
}
