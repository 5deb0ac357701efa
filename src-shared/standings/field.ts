import type { Result, ScoredProblem } from './facts.ts';

type Better = ScoredProblem['better'];
export type Costs = Pick<Result, 'tests' | 'costs'>;

/** A cost on a scale where lower is better and ratios mean something: a cost of 0 counts as 1. */
export function effort(cost: number, better: Better): number {
  if (better === 'lower') return cost > 0 ? cost : 1;
  return cost > 0 ? 1 / cost : Infinity;
}

/** How near a value comes to a better one, in percent. Scorers may print any number, so 0 and less have a share too. */
export function shareOfBest(best: number, value: number): number {
  if (value === best) return 100;
  const [small, large] = [Math.abs(best), Math.abs(value)].sort((a, b) => a - b);
  if (best === 0) return 100 / (1 + large);
  return Math.sign(best) === Math.sign(value) ? (100 * small) / large : 0;
}

/** The best cost on each of a problem's tests. */
export class Field {
  private readonly better: Better;
  private readonly ranked = new Map<string, number>();
  /** These stand in on a test that no ranked team has won. */
  private readonly unranked = new Map<string, number>();

  constructor(better: Better) {
    this.better = better;
  }

  /** Returns whether the result sets a new best. */
  add({ tests, costs }: Costs, ranked: boolean): boolean {
    const bests = ranked ? this.ranked : this.unranked;
    let changed = false;
    costs.forEach((cost, index) => {
      if (cost === null) return;
      const best = bests.get(tests[index]);
      if (best !== undefined && !this.beats(cost, best)) return;
      bests.set(tests[index], cost);
      changed = true;
    });
    return changed;
  }

  /** Whether a best cost may rest on this result. */
  restsOn({ tests, costs }: Result, ranked: boolean): boolean {
    const bests = ranked ? this.ranked : this.unranked;
    return costs.some((cost, index) => cost === bests.get(tests[index]));
  }

  best(test: string): number | null {
    return this.ranked.get(test) ?? this.unranked.get(test) ?? null;
  }

  /** 100 · best cost / own cost, and never more than 100. */
  testPoints(test: string, cost: number | null): number {
    if (cost === null) return 0;
    const best = this.best(test) ?? cost;
    if (!this.beats(best, cost)) return 100;
    // A best cost of 0 counts as 1.
    return best === 0 && this.better === 'lower' ? 100 / Math.max(1, cost) : shareOfBest(best, cost);
  }

  /** The mean of a result's test points. One without tests has none. */
  share({ tests, costs }: Costs): number {
    let sum = 0;
    for (let index = 0; index < costs.length; index++) sum += this.testPoints(tests[index], costs[index]);
    return sum / Math.max(1, costs.length);
  }

  /** What a result scores against the field. An override, or an import, has no tests and keeps its points. */
  points(result: Result): number {
    return result.costs.length > 0 ? this.share(result) : result.points;
  }

  private beats(cost: number, other: number): boolean {
    return this.better === 'lower' ? cost < other : cost > other;
  }
}
