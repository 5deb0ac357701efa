import type { Hunch } from './hunch.ts';
import type { Pair, Survey } from './survey.ts';
import type { Forecast, Worlds } from './worlds.ts';

// A question's score is in bits. These three weights, found by search on random graphs, price what opening a pair does
// to later questions.

/** A cost for each world. In a long list the pairs are lopsided, so answers tell less. This also keeps it short. */
const crowding = 0.002;
/** A gain for each triangle left with two open sides and an untouched one, the kind that can beat a fresh triangle. */
const followUp = 0.012;
/** A gain, divided by 1 + its room. A pair that is left until its triangles are spent takes a question to itself. */
const urgency = 0.3;

/** Adds a pair that is an edge with this chance, whatever the others are, to a distribution over 0 to 3 edges. */
function addPair(odds: Float64Array, chanceOfEdge: number): void {
  for (let edges = 3; edges > 0; edges--) odds[edges] += (odds[edges - 1] - odds[edges]) * chanceOfEdge;
  odds[0] *= 1 - chanceOfEdge;
}

/** Picks the next question. */
export class Chooser {
  private readonly survey: Survey;
  private readonly worlds: Worlds;
  private readonly hunch: Hunch;
  private readonly share = new Float64Array(4);
  private readonly chance = new Float64Array(4);

  constructor(survey: Survey, worlds: Worlds, hunch: Hunch) {
    this.survey = survey;
    this.worlds = worlds;
    this.hunch = hunch;
  }

  /** The best triangle on an open pair, or a fresh start if none is open. Nothing, once every pair is known. */
  next(): [number, number, number] | undefined {
    const open = this.worlds.openPairs;
    const start = open.length === 0 && this.survey.mostCramped();
    const crowdingCost = crowding * this.worlds.count;
    let best: [number, number, number] | undefined;
    let bestScore = -Infinity;

    for (const base of start ? [start] : open) {
      const alone = this.worlds.forecast([base]);
      this.survey.eachTriangle(base, (left, right, apex) => {
        const sides = [base, left, right];
        const forecast = left.state === 'open' || right.state === 'open' ? this.worlds.forecast(sides) : alone;
        let score = this.expectedBits(forecast, sides);
        if (score === 0) return;
        for (const side of sides) {
          if (side.state !== 'untouched') continue;
          score += urgency / (1 + side.room) + followUp * this.followUps(side, open, sides) - crowdingCost;
        }
        if (score <= bestScore) return;
        bestScore = score;
        best = [base.a, base.b, apex];
      });
    }
    return best;
  }

  /**
   * How many times the answer is expected to halve the graphs that are still possible. It takes one halving for each
   * pair to leave a single graph. With no hunch either way, this is the entropy of the answer.
   */
  private expectedBits(forecast: Forecast, sides: Pair[]): number {
    const { share, chance } = this;
    for (let edges = 0; edges <= 3; edges++) {
      share[edges] = forecast.share[edges];
      chance[edges] = forecast.chance[edges];
    }
    for (const side of sides) {
      if (side.state !== 'untouched') continue;
      addPair(share, 0.5);
      addPair(chance, this.hunch.chanceOfEdge(side));
    }
    let bits = 0;
    for (let edges = 0; edges <= 3; edges++) if (share[edges] > 0) bits -= chance[edges] * Math.log2(share[edges]);
    return bits;
  }

  /** How many triangles this pair would form with an open pair from outside the question and an untouched one. */
  private followUps({ a, b }: Pair, open: Pair[], sides: Pair[]): number {
    let count = 0;
    for (const other of open) {
      const shared = other.a === a || other.b === a ? a : other.a === b || other.b === b ? b : -1;
      if (shared < 0 || sides.includes(other)) continue;
      if (this.survey.pairs[a + b - shared][other.a + other.b - shared].state === 'untouched') count++;
    }
    return count;
  }
}
