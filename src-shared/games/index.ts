import type { Game } from './game.ts';

export const games: readonly Game[] = [];

export function findGame(id: string): Game | undefined {
  return games.find((game) => game.id === id);
}
