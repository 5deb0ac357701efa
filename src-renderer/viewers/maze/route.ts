import type { MazeTest } from '../../../src-shared/games/maze/test.ts';

/** The one way from the first cell to the last. */
export function truePath({ size, open }: MazeTest): number[] {
  const goal = open.length - 1;
  const towardsGoal = new Int32Array(open.length).fill(-1);
  towardsGoal[goal] = goal;
  for (const pending = [goal]; towardsGoal[0] < 0;) {
    const cell = pending.pop() ?? 0;
    const column = cell % size;
    for (const next of [cell - size, cell + size, column > 0 ? cell - 1 : -1, column < size - 1 ? cell + 1 : -1]) {
      if (!open[next] || towardsGoal[next] >= 0) continue;
      towardsGoal[next] = cell;
      pending.push(next);
    }
  }
  const path = [0];
  for (let cell = 0; cell !== goal;) path.push((cell = towardsGoal[cell]));
  return path;
}

/** The path's ends, and the cells where it turns. */
export function cornersOf(path: number[]): number[] {
  return path.filter((cell, index) => cell - path[index - 1] !== path[index + 1] - cell);
}
