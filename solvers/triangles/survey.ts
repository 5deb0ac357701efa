/** Two vertices, which an edge may join. */
export interface Pair {
  readonly a: number;
  readonly b: number;
  /** An open pair has been in a question, and the answers so far allow it both values. */
  state: 'untouched' | 'open' | 'known';
  /** 1 for an edge, once it is known. */
  value: number;
  /** Of an untouched pair: how many wholly untouched triangles it lies in. */
  room: number;
  /** Bit j is set if, before it was touched, some vertex was known to have exactly j edges to its two ends. */
  witnesses: number;
}

/** What is certain about each pair of the graph. */
export class Survey {
  /** `pairs[a][b]` is `pairs[b][a]`. The diagonal is known, and no edge. */
  readonly pairs: Pair[][] = [];
  private readonly untouchedDegree: number[];

  constructor(size: number) {
    this.untouchedDegree = Array.from({ length: size }, () => size - 1);
    for (let a = 0; a < size; a++) {
      const row = this.pairs.map((earlier) => earlier[a]);
      for (let b = a; b < size; b++) {
        row.push({ a, b, state: a === b ? 'known' : 'untouched', value: 0, room: size - 2, witnesses: 0 });
      }
      this.pairs.push(row);
    }
  }

  open(pair: Pair): void {
    pair.state = 'open';
    this.untouchedDegree[pair.a]--;
    this.untouchedDegree[pair.b]--;
    this.eachTriangle(pair, (left, right) => {
      if (left.state !== 'untouched' || right.state !== 'untouched') return;
      left.room--;
      right.room--;
    });
  }

  settle(pair: Pair, value: number): void {
    pair.state = 'known';
    pair.value = value;
    this.eachTriangle(pair, (left, right) => {
      if (left.state === 'known' && right.state === 'untouched') right.witnesses |= 1 << (value + left.value);
      if (right.state === 'known' && left.state === 'untouched') left.witnesses |= 1 << (value + right.value);
    });
  }

  /** Where to start afresh: the untouched pair with least room, at the vertex that is nearest to being finished. */
  mostCramped(): Pair | undefined {
    const least = Math.min(...this.untouchedDegree.filter((degree) => degree > 0));
    if (least === Infinity) return undefined;
    const untouched = this.pairs[this.untouchedDegree.indexOf(least)].filter(({ state }) => state === 'untouched');
    return untouched.reduce((best, pair) => (pair.room < best.room ? pair : best));
  }

  /** Visits the other two sides of each triangle on this pair: `left` at its end a, `right` at its end b. */
  eachTriangle({ a, b }: Pair, visit: (left: Pair, right: Pair, apex: number) => void): void {
    for (let apex = 0; apex < this.pairs.length; apex++) {
      if (apex !== a && apex !== b) visit(this.pairs[a][apex], this.pairs[b][apex], apex);
    }
  }
}
