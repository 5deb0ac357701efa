import { formatNumber } from '../../format.ts';
import { quote } from '../../text.ts';
import { cellName } from './rooms.ts';
import type { MazeTest } from './test.ts';

const directions: Record<string, [number, number] | undefined> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

export interface Walk {
  /** The cells that the path visits, from the start up to its first bad step. */
  cells: number[];
  /** The wall that it then runs into, if that is its fault. */
  wall: number | null;
  /** Why it does not win, or null if it does. */
  fault: string | null;
}

export function walk({ size, open }: MazeTest, path: Uint8Array): Walk {
  const cells = [0];
  const fail = (fault: string, wall: number | null = null): Walk => ({ cells, wall, fault });
  if (path.length > 2 * size * size) {
    return fail(
      `the path has ${formatNumber(path.length)} letters, more than 2 · N² = ${formatNumber(2 * size * size)}`,
    );
  }
  let [row, column] = [0, 0];
  for (let index = 0; index < path.length; index++) {
    const step = (): string =>
      `step ${formatNumber(index + 1)} of the path, ${quote(path.subarray(index, index + 1))},`;
    const direction = directions[String.fromCharCode(path[index])];
    if (!direction) return fail(`${step()} is none of U, D, L and R`);
    row += direction[0];
    column += direction[1];
    if (row < 0 || column < 0 || row >= size || column >= size) {
      return fail(`${step()} leaves the maze from ${cellName(size, cells[index])}`);
    }
    const cell = row * size + column;
    if (!open[cell]) return fail(`${step()} runs into the wall at ${cellName(size, cell)}`, cell);
    cells.push(cell);
  }
  const last = cells[path.length];
  return last === open.length - 1
    ? { cells, wall: null, fault: null }
    : fail(`the path ends at ${cellName(size, last)}`);
}
