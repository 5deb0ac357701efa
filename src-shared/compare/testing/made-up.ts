import type { ComparedRun, Comparison, Setup } from '../types.ts';

/** A won run of that cost, or for null a lost one. */
export const run = (cost: number | null): ComparedRun => ({
  verdict: cost === null ? 'WA' : 'AC',
  cost,
  points: cost === null ? 0 : 100,
  cpuMs: 10,
  wallMs: 12,
  memoryKb: 2048,
  message: cost === null ? 'Wrong.' : '',
  isolated: true,
  key: '',
  cached: false,
});

export const setupFor = (programs: number): Setup => ({
  problem: 'game',
  entrants: ['old', 'new', 'third', 'fourth']
    .slice(0, programs)
    .map((label) => ({ program: `./${label}`, label, args: [], flags: [] })),
  metric: 'cost',
  measure: { unit: 'questions', better: 'lower' },
  parameters: [{ name: 'n', label: 'N' }],
  limits: { cpuMs: 1000, memoryMb: 512 },
  tests: 500,
  sequential: false,
  warnings: [],
});

/** A finished comparison with a row of costs for each test. The parameter n is the test's number. */
export const comparisonOf = (costs: (number | null)[][], setup: Partial<Setup> = {}): Comparison => ({
  setup: { ...setupFor(costs[0]?.length ?? 2), ...setup },
  rows: costs.map((row, index) => ({ test: `t${index + 1}`, parameters: { n: index + 1 }, runs: row.map(run) })),
  stopped: 'complete',
});
