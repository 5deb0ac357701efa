import type { Game } from './game.ts';
import { mazeGame } from './maze/index.ts';
import { stringGame } from './string/index.ts';
import { trianglesGame } from './triangles/index.ts';

export const games: readonly Game[] = [stringGame, trianglesGame, mazeGame];

export function findGame(id: string): Game | undefined {
  return games.find((game) => game.id === id);
}
