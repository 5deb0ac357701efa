import { usualLineBytes, type Game } from '../game.ts';
import { streamsOf } from '../random.ts';
import { familyTests, randomGraph } from './generator.ts';
import { TrianglesMatch } from './rules.ts';
import { statement } from './statement.ts';
import { formatTest, parseTest, type TrianglesTest } from './test.ts';

export const trianglesGame: Game<TrianglesTest> = {
  id: 'triangles',
  title: 'Reconstruct the graph',
  summary: 'Rebuild a hidden graph by counting the edges among three vertices at a time.',
  statement,
  rulesVersion: 1,
  limits: { cpuMs: 5000, memoryMb: 512 },
  costUnit: 'questions',
  scoring: 'worst',
  scoredAgainstField: false,
  parameters: [{ name: 'density', label: 'Density', min: 0, max: 1, step: 0.01, usual: [0.1, 0.9] }],
  parseTest,
  formatTest,
  generate: (random, { density }) => randomGraph(random, density),
  describe: ({ size, edges }) => ({
    density: Math.round((100 * edges.reduce((sum, entry) => sum + entry, 0)) / (size * (size - 1))) / 100,
  }),
  standardTests: (random) => familyTests(random),
  sampleTests: () =>
    familyTests(streamsOf('sample', 'triangles'), ['density-10', 'half']).map(({ test }, index) => ({
      name: `sample-${index + 1}`,
      test,
    })),
  demoTests: (random) => familyTests(random, ['half', 'five-cliques', 'density-10']),
  agents: () => 1,
  maxLineBytes: () => usualLineBytes,
  start: (test, table) => new TrianglesMatch(test, table),
};
