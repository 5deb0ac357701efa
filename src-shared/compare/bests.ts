import { type Costs, shareOfBest } from '../standings/field.ts';

/**
 * The best value on each test, and how near others come. A contest's `Field` counts a best cost of 0 as 1, as its
 * rule says. Here only the best gets 100.
 */
export class Bests {
  private readonly direction: 1 | -1;
  private readonly values = new Map<string, number>();

  constructor(better: 'lower' | 'higher') {
    this.direction = better === 'higher' ? 1 : -1;
  }

  /** Returns whether it is a new best. */
  add(test: string, value: number | null): boolean {
    const best = this.values.get(test);
    if (value === null || (best !== undefined && this.direction * (value - best) <= 0)) return false;
    this.values.set(test, value);
    return true;
  }

  isBest(test: string, value: number | null): boolean {
    return value === this.values.get(test);
  }

  /** The mean share of the best, in percent. */
  share({ tests, costs }: Costs): number {
    const sum = costs.reduce<number>((total, value, at) => total + this.shareOn(tests[at], value), 0);
    return sum / Math.max(1, costs.length);
  }

  private shareOn(test: string, value: number | null): number {
    return value === null ? 0 : shareOfBest(this.values.get(test) ?? value, value);
  }
}
