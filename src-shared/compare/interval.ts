import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** A running mean, spread and skew (Welford's method), so that looking after every test costs nothing. */
export class Moments {
  count = 0;
  mean = 0;
  private squares = 0;
  private cubes = 0;

  add(value: number): void {
    const change = value - this.mean;
    const step = change / ++this.count;
    const square = change * step * (this.count - 1);
    this.mean += step;
    this.cubes += step * (square * (this.count - 2) - 3 * this.squares);
    this.squares += square;
  }

  /** The sample standard deviation, or 0 for fewer than two values. */
  get deviation(): number {
    return this.count < 2 ? 0 : Math.sqrt(this.squares / (this.count - 1));
  }

  get skewness(): number {
    return this.squares < 1e-20 ? 0 : (Math.sqrt(this.count / this.squares) * this.cubes) / this.squares;
  }
}

export interface Confidence {
  /** The chance of a wrong claim that is allowed for one pair. */
  alpha: number;
  /** Whether the result is looked at after every test, and may end the comparison. */
  sequential: boolean;
}

export type Interval = readonly [low: number, high: number];

/**
 * The precision of the normal prior on the effect, in standard deviations. It sets where the sequence is tightest:
 * at some 30 to 100 tests, which is where most comparisons end.
 */
const priorPrecision = 6;

/**
 * How many standard errors wide Lai's confidence sequence is, for the mean of normal values with an unknown variance.
 * It holds at all counts at once.
 */
function sequenceWidth(count: number, alpha: number): number {
  const weight = count + priorPrecision;
  const root = Math.exp(Math.log((alpha * alpha * priorPrecision) / weight) / count);
  const room = weight * root - priorPrecision;
  return room > 0 ? Math.sqrt(((count - 1) * weight * (1 - root)) / room) : Infinity;
}

/** Bounds on the true mean of the paired differences, or null while there are too few to give any. */
export function meanInterval(moments: Moments, { alpha, sequential }: Confidence): Interval | null {
  const { count, mean, deviation } = moments;
  if (count < 2) return null;
  // Two equal programs differ by one given amount with a chance of 1/4 at most. So a short streak may be luck.
  if (deviation < 1e-12 && 0.25 ** (count - 1) > alpha) return null;
  const width = sequential ? sequenceWidth(count, alpha) : tQuantile(1 - alpha / 2, count - 1);
  // Among repeated looks, some come before a long tail has shown itself. So the interval reaches further on the
  // tail's side, by the first Cornish-Fisher term.
  const lean = sequential ? (moments.skewness * (2 * width * width + 1)) / (6 * Math.sqrt(count)) : 0;
  const error = deviation / Math.sqrt(count);
  const low = mean - error * (width + Math.max(0, -lean));
  const high = mean + error * (width + Math.max(0, lean));
  // The bounds become ratios through exp, which overflows past 709.
  return low > -700 && high < 700 ? [low, high] : null;
}

/** ln(b / a). No ratio exists once a value is 0 or the signs differ, and the gap between them, at least 2, stands in. */
export function logRatio(a: number, b: number): number {
  if (a === b) return 0;
  if (a * b > 0) return Math.sign(a) * Math.log(b / a);
  return Math.sign(b - a) * Math.log(Math.max(2, Math.abs(b - a)));
}
