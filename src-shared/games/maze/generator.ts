import type { NamedTest, TestSize } from '../game.ts';
import type { Random } from '../random.ts';
import { cellKind, Rooms } from './rooms.ts';
import type { MazeTest } from './test.ts';

const messageLimit = 256;

/** Kruskal's algorithm over a random order of the doors. */
export function randomMaze(random: Random, size: number, agents: number): MazeTest {
  const open = new Uint8Array(size * size);
  const doors: number[] = [];
  for (let cell = 0; cell < open.length; cell++) {
    const kind = cellKind(size, cell);
    if (kind === 'room') open[cell] = 1;
    if (kind === 'door') doors.push(cell);
  }
  const rooms = new Rooms(size);
  for (const door of random.shuffle(doors)) open[door] = Number(rooms.join(door));
  return { size, agents, messageLimit, open };
}

/** [N, K] */
type Setting = readonly [number, number];

// prettier-ignore
export const standardSettings: Record<TestSize, Setting[]> = {
  classroom: [[1, 1], [5, 2], [11, 1], [21, 3], [31, 2], [41, 5], [51, 1], [61, 4], [75, 8], [101, 2], [101, 6], [101, 10]],
  full: [[1, 1], [3, 2], [11, 1], [31, 2], [51, 5], [101, 1], [101, 12], [101, 50], [201, 7], [351, 25], [501, 2], [501, 50]],
};

export function mazeTests(random: (name: string) => Random, settings: Setting[]): NamedTest<MazeTest>[] {
  return settings.map(([size, agents]) => {
    const name = `n${size}-k${agents}`;
    return { name, test: randomMaze(random(name), size, agents) };
  });
}
