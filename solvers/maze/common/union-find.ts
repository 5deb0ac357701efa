/** Disjoint sets of the numbers below a count. Paths are never compressed, so that joins can be undone. */
export class UnionFind {
  /** A member's parent; for a root, minus the size of its set. */
  private readonly parent: Int32Array;
  /** For each join, the root that got a parent and the entry that it had before. */
  private readonly history: number[] = [];

  constructor(count: number) {
    this.parent = new Int32Array(count).fill(-1);
  }

  find(member: number): number {
    while (this.parent[member] >= 0) member = this.parent[member];
    return member;
  }

  joined(a: number, b: number): boolean {
    return this.find(a) === this.find(b);
  }

  /** The two must not be joined yet. */
  join(a: number, b: number): void {
    const rootA = this.find(a);
    const rootB = this.find(b);
    const small = this.parent[rootA] > this.parent[rootB] ? rootA : rootB;
    const large = rootA + rootB - small;
    this.history.push(small, this.parent[small]);
    this.parent[large] += this.parent[small];
    this.parent[small] = large;
  }

  /** Takes back the latest join. */
  undo(): void {
    const entry = this.history.pop() as number;
    const small = this.history.pop() as number;
    this.parent[this.parent[small]] -= entry;
    this.parent[small] = entry;
  }
}
