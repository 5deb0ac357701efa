import type { Method as TrianglesMethod } from '../../../solvers/triangles/protocol.ts';
import { sitDown } from '../../../src-shared/games/testing/play.ts';
import type { Game } from '../../../src-shared/games/game.ts';
import { trianglesGame } from '../../../src-shared/games/triangles/index.ts';
import type { TrianglesTest } from '../../../src-shared/games/triangles/test.ts';

/** A bundled solver's method, played in this process. `spoil` rewrites its matrix, to make the run fail. */
export function trianglesRun(test: TrianglesTest, method: TrianglesMethod, spoil = (matrix: number[][]) => matrix) {
  const table = sitDown(trianglesGame, test);
  const matrix = method(test.size, (a, b, c) => Number(table.say(`? ${a + 1} ${b + 1} ${c + 1}`)));
  for (const line of ['!', ...spoil(matrix).map((row) => row.join(''))]) table.say(line);
  if (!table.match.outcome) table.exit();
  return table.replay();
}

/** Plays these lines, or as many as the game takes. */
export function scriptedRun<Test>(game: Game<Test>, test: Test, lines: readonly string[]) {
  const table = sitDown(game, test);
  for (const line of lines) if (!table.match.outcome) table.say(line);
  return table.replay();
}
