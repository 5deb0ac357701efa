import fc from 'fast-check';
import { randomMaze } from '../../../src-shared/games/maze/generator.ts';
import { formatTest, type MazeTest, parseTest } from '../../../src-shared/games/maze/test.ts';
import { Random } from '../../../src-shared/games/random.ts';

/** Makes the cells of a maze of some size: 1 for open, row after row. */
type Shape = (size: number) => Uint8Array;

const withDoors =
  (isOpen: (row: number, column: number, last: number) => boolean): Shape =>
  (size) =>
    new Uint8Array(size * size).map((_, cell) => {
      const row = Math.floor(cell / size);
      return Number(cell % 2 === 1 ? isOpen(row, cell % size, size - 1) : row % 2 === 0);
    });

/** One arm from the start and its mirror image from the goal, which wind round each other and meet in the middle. */
const spiral: Shape = (size) => {
  const open = new Uint8Array(size * size);
  const mirror = (cell: number) => open.length - 1 - cell;
  const dig = (cell: number) => (open[cell] = open[mirror(cell)] = 1);
  const steps = [1, size, -1, -size];
  let cell = 0;
  dig(cell);
  for (let turns = 0; turns < size; turns++) {
    const step = steps[turns % 4];
    while (open[cell + 2 * step] === 0 && (step !== 1 || (cell + 1) % size !== 0)) {
      dig(cell + step);
      dig((cell += 2 * step));
    }
  }
  // If there is no middle room to meet in, the arms end side by side, and one door joins them.
  if (size % 4 === 3) open[(open.length - 1) / 2 + 1] = 1;
  return open;
};

/** Mazes that the generator would never make. */
export const shapes = {
  corridor: withDoors((row, column, last) => row % 2 === 0 || column === (row % 4 === 1 ? last : 0)),
  comb: withDoors((row) => row === 0 || row % 2 === 1),
  spiral,
};

export function shapedMaze(shape: Shape, size: number, agents: number): MazeTest {
  const text = formatTest({ size, agents, messageLimit: 256, open: shape(size) });
  // The reader refuses a shape that is no tree.
  return parseTest(text.trimEnd().split('\n'));
}

export function seededMaze(seed: number, size: number, agents: number): MazeTest {
  return randomMaze(new Random(String(seed), 'solver tests'), size, agents);
}

/** Small mazes of any shape, for any team. */
export function smallMazes(messageLimits: fc.Arbitrary<number>): fc.Arbitrary<MazeTest> {
  return fc
    .record({
      size: fc.integer({ min: 0, max: 15 }).map((half) => 2 * half + 1),
      agents: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 50 })),
      messageLimit: messageLimits,
      layout: fc.oneof(fc.nat(), fc.constantFrom<Shape>(...Object.values(shapes))),
    })
    .map(({ size, agents, messageLimit, layout }) => ({
      ...(typeof layout === 'number' ? seededMaze(layout, size, agents) : shapedMaze(layout, size, agents)),
      messageLimit,
    }));
}
