import type { Costs } from '../standings/field.ts';

/**
 * The best value on each test, and how near others come. A contest's `Field` treats all values up to 0 alike, as its
 * rule says. Here they may be anything that a scorer prints, and only the best gets 100.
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
    if (value === null) return 0;
    const best = this.values.get(test) ?? value;
    if (value === best) return 100;
    const [small, large] = [Math.abs(best), Math.abs(value)].sort((a, b) => a - b);
    if (best === 0) return 100 / (1 + large);
    return Math.sign(best) === Math.sign(value) ? (100 * small) / large : 0;
  }
}
