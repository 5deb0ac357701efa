import type { Pair } from './survey.ts';

/** For 0 to 3 edges among some pairs: the share of the worlds that have so many, and how likely they are thought. */
export interface Forecast {
  share: number[];
  chance: number[];
}

/** Every way to fill in the open pairs that fits the answers so far. */
export class Worlds {
  /** Each open pair's value in each world. */
  private readonly columns = new Map<Pair, number[]>();
  /** How likely each world is. They add up to 1. */
  private chances = [1];

  get count(): number {
    return this.chances.length;
  }

  get openPairs(): Pair[] {
    return [...this.columns.keys()];
  }

  /** Splits every world in two, one without this edge and one with it. */
  split(pair: Pair, chanceOfEdge: number): void {
    const { chances } = this;
    for (const [open, column] of this.columns) this.columns.set(open, column.concat(column));
    this.columns.set(pair, [...chances.map(() => 0), ...chances.map(() => 1)]);
    this.chances = [1 - chanceOfEdge, chanceOfEdge].flatMap((factor) => chances.map((chance) => chance * factor));
  }

  /** Counts only those of the pairs that are open. */
  forecast(pairs: Pair[]): Forecast {
    const worlds = [0, 0, 0, 0];
    const chance = [0, 0, 0, 0];
    this.edgesAmong(pairs).forEach((edges, world) => {
      worlds[edges]++;
      chance[edges] += this.chances[world];
    });
    return { share: worlds.map((count) => count / this.count), chance };
  }

  /** Keeps the worlds with so many edges among the open ones of these pairs, and hands over the pairs they agree on. */
  keep(pairs: Pair[], edges: number, settle: (pair: Pair, value: number) => void): void {
    const counts = this.edgesAmong(pairs);
    const fits = (_: number, world: number): boolean => counts[world] === edges;
    const kept = this.chances.filter(fits);
    const total = kept.reduce((sum, chance) => sum + chance, 0);
    this.chances = kept.map((chance) => chance / total);
    for (const [pair, column] of this.columns) {
      const values = column.filter(fits);
      if (values.includes(1 - values[0])) {
        this.columns.set(pair, values);
      } else {
        this.columns.delete(pair);
        settle(pair, values[0]);
      }
    }
  }

  private edgesAmong(pairs: Pair[]): number[] {
    const counts = this.chances.map(() => 0);
    for (const pair of pairs) this.columns.get(pair)?.forEach((value, world) => (counts[world] += value));
    return counts;
  }
}
