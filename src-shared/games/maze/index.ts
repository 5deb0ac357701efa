import { usualLineBytes, type Game } from '../game.ts';
import { Random } from '../random.ts';
import { mazeTests, randomMaze, standardSettings } from './generator.ts';
import { MazeMatch } from './rules.ts';
import { statement } from './statement.ts';
import { formatTest, maxAgents, maxSize, parseTest, type MazeTest } from './test.ts';

export const mazeGame: Game<MazeTest> = {
  id: 'maze',
  title: 'Find the way as a team',
  summary: 'Copies of one program explore an unseen maze, and share what they find by messages.',
  statement,
  rulesVersion: 1,
  limits: { cpuMs: 10_000, memoryMb: 512 },
  costUnit: 'rounds',
  scoring: 'mean',
  scoredAgainstField: true,
  parameters: [
    { name: 'n', label: 'Size N', min: 1, max: maxSize, step: 2, usual: [21, 101] },
    { name: 'k', label: 'Agents K', min: 1, max: maxAgents, step: 1, usual: [1, 10] },
  ],
  parseTest,
  formatTest,
  generate: (random, { n, k }) => randomMaze(random, n, k),
  describe: ({ size, agents }) => ({ n: size, k: agents }),
  standardTests: (random, size) => mazeTests(random, standardSettings[size]),
  sampleTests: () => [
    { name: 'sample-1', test: parseTest(['3 2 256', '...', '##.', '...']) },
    { name: 'sample-2', test: randomMaze(new Random('sample', 'maze'), 21, 3) },
  ],
  // prettier-ignore
  demoTests: (random) => mazeTests(random, [[31, 1], [61, 4], [101, 8]]),
  agents: (test) => test.agents,
  maxLineBytes: ({ size }) => usualLineBytes + 2 * size * size,
  start: (test, table) => new MazeMatch(test, table),
};
