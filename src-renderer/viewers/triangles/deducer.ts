/** A question: three pairs, and how many of them are edges. */
interface Question {
  pairs: number[];
  answer: number;
  deferred: boolean;
}

/** Pairs that answers have tied together, with every way to fill them in that fits those answers. */
interface Cluster {
  ways: number;
  /** For each pair, whether it is an edge in each way. */
  columns: Map<number, Uint8Array>;
}

/** A question that would make more combinations than this waits until one of its pairs is settled. */
const maxWays = 512;
const eitherWay = Uint8Array.of(0, 1);

/** Works out which pairs follow from the answers. It never looks at the secret, and never guesses. */
export class Deducer {
  /** The pairs that follow from the answers, in the order in which they came to. */
  readonly settled: number[] = [];
  /** 0 or 1 once the pair is settled, and -1 before. */
  readonly values: Int8Array;
  private readonly clusters = new Map<number, Cluster>();
  private readonly waiting = new Map<number, Question[]>();
  private readonly retries: Question[] = [];

  constructor(pairs: number) {
    this.values = new Int8Array(pairs).fill(-1);
  }

  /** Takes an answer in. False if it could have been foretold, so that the question taught nothing. */
  learn(pairs: number[], answer: number): boolean {
    if (pairs.every((pair) => this.values[pair] >= 0)) return false;
    const taught = this.apply({ pairs, answer, deferred: false });
    for (let question; (question = this.retries.pop());) if (question.deferred) this.apply(question);
    return taught;
  }

  private apply(question: Question): boolean {
    const open = question.pairs.filter((pair) => this.values[pair] < 0);
    const edges = question.answer - question.pairs.filter((pair) => this.values[pair] === 1).length;
    const parts = [...new Set(open.map((pair) => this.clusterOf(pair)))];
    const combinations = parts.reduce((product, part) => product * part.ways, 1);
    if (combinations <= maxWays) {
      question.deferred = false;
      return this.join(parts, open, edges, combinations);
    }
    if (open.length > 1 && edges > 0 && edges < open.length) {
      this.defer(question, open);
    } else {
      question.deferred = false;
      for (const pair of open) this.force(pair, Math.sign(edges));
    }
    return true;
  }

  private force(pair: number, value: number): void {
    if (this.values[pair] >= 0) return;
    const cluster = this.clusterOf(pair);
    this.join([cluster], [pair], value, cluster.ways);
  }

  /** Makes one cluster of the parts, with the ways in which the pairs have that many edges. False if all do. */
  private join(parts: Cluster[], pairs: number[], edges: number, combinations: number): boolean {
    const sums = new Uint8Array(combinations);
    const strides = parts.map((_, index) => parts.slice(0, index).reduce((stride, part) => stride * part.ways, 1));
    const wayIn = (index: number, combination: number): number =>
      Math.floor(combination / strides[index]) % parts[index].ways;
    parts.forEach((part, index) => {
      for (const column of pairs.map((pair) => part.columns.get(pair))) {
        if (column) for (let at = 0; at < combinations; at++) sums[at] += column[wayIn(index, at)];
      }
    });
    const kept: number[] = [];
    for (let at = 0; at < combinations; at++) if (sums[at] === edges) kept.push(at);
    if (kept.length === combinations) return false;

    const joined: Cluster = { ways: kept.length, columns: new Map() };
    parts.forEach((part, index) => {
      const ways = kept.map((combination) => wayIn(index, combination));
      for (const [pair, old] of part.columns) {
        const column = new Uint8Array(ways.length);
        for (let way = 0; way < ways.length; way++) column[way] = old[ways[way]];
        if (column.includes(1 - column[0])) {
          joined.columns.set(pair, column);
          this.clusters.set(pair, joined);
        } else this.settle(pair, column[0]);
      }
    });
    return true;
  }

  private clusterOf(pair: number): Cluster {
    return this.clusters.get(pair) ?? { ways: 2, columns: new Map([[pair, eitherWay]]) };
  }

  private defer(question: Question, open: number[]): void {
    if (question.deferred) return;
    question.deferred = true;
    for (const pair of open) {
      const questions = this.waiting.get(pair);
      if (questions) questions.push(question);
      else this.waiting.set(pair, [question]);
    }
  }

  private settle(pair: number, value: number): void {
    this.values[pair] = value;
    this.clusters.delete(pair);
    for (const question of this.waiting.get(pair) ?? []) this.retries.push(question);
    this.waiting.delete(pair);
    this.settled.push(pair);
  }
}
