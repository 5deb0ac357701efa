/*
 * What the runs so far say about all settings: a Gaussian process. Its kernel is the sum of a curve for each knob, which
 * is learnt from few runs however many knobs there are; a surface over all, for how they work together; a part that
 * belongs to one setting alone, for programs that are not smooth; and a level for each round, whose tests were its own.
 */
import { Cholesky, dot } from './cholesky.ts';

/** Each knob's place, from 0 to 1. */
export type Point = Float64Array;

/** How one candidate did in one round. More is better, and only differences within a round mean anything. */
export interface Reading {
  point: Point;
  round: number;
  value: number;
  variance: number;
}

/** So wide that nothing is assumed of a round's level. */
const levelVariance = 25;
const stepsPerRound = 3;
/**
 * Just how bad a bad candidate is matters little, and a cliff must not bend the model where the good ones are. So a
 * result is taken as unsure by this share of how far it lies behind.
 */
export const blur = 0.25;
/** How far apart two words of a list are. */
const wordDistance = 0.6;

/** The kernel's shape, as logarithms: for each knob its weight, its own reach and its reach in the surface; then two weights. */
export type Shape = Float64Array;

function usualShape(knobs: number): Shape {
  const groups = [1 / knobs, 0.4, 0.25 * Math.sqrt(knobs)].flatMap((usual) => Array<number>(knobs).fill(usual));
  return Float64Array.from([...groups, 0.5, 0.003], Math.log);
}

/** Pulls each knob's part toward that of the others, and all toward the usual. */
function priorSlope(shape: Shape, knobs: number): Float64Array {
  const usual = usualShape(knobs);
  return shape.map((value, at) => {
    const group = Math.floor(at / knobs);
    if (at >= 3 * knobs) return (usual[at] - value) / 4;
    const mean = shape.subarray(group * knobs, (group + 1) * knobs).reduce((sum, next) => sum + next) / knobs;
    return (mean - value) / [1.5, 0.2, 0.4][group] + (usual[at] - mean) / ([3, 0.6, 0.6][group] * knobs);
  });
}

class Kernel {
  private readonly ordered: readonly boolean[];
  /** The weights as they are, and for each reach what a squared distance is multiplied by. */
  private readonly terms: Float64Array;

  constructor(ordered: readonly boolean[], shape: Shape) {
    const isReach = (at: number): boolean => at >= ordered.length && at < 3 * ordered.length;
    this.ordered = ordered;
    this.terms = shape.map((log, at) => (isReach(at) ? Math.exp(-2 * log) / 2 : Math.exp(log)));
  }

  /** Each part is rational quadratic. With `slope`, it adds to that `share` times its own slope along the shape. */
  between(a: Point, b: Point, slope?: Float64Array, share = 0): number {
    const { terms } = this;
    const knobs = a.length;
    let total = 0;
    let far = 0;
    for (let knob = 0; knob < knobs; knob++) {
      const square = this.square(a, b, knob);
      const fade = 1 / (1 + square * terms[knobs + knob]);
      total += terms[knob] * fade;
      far += square * terms[2 * knobs + knob];
      if (!slope) continue;
      slope[knob] += share * terms[knob] * fade;
      slope[knobs + knob] += 2 * share * terms[knob] * fade * (1 - fade);
    }
    const surface = terms[3 * knobs] / (1 + far);
    const alone = far === 0 ? terms[3 * knobs + 1] : 0;
    if (slope) {
      const pull = (2 * share * surface) / (1 + far);
      for (let knob = 0; knob < knobs; knob++)
        slope[2 * knobs + knob] += pull * this.square(a, b, knob) * terms[2 * knobs + knob];
      slope[3 * knobs] += share * surface;
      slope[3 * knobs + 1] += share * alone;
    }
    return total + surface + alone;
  }

  private square(a: Point, b: Point, knob: number): number {
    const apart = a[knob] - b[knob];
    return this.ordered[knob] || apart === 0 ? apart * apart : wordDistance * wordDistance;
  }
}

function covarianceOf(readings: readonly Reading[], kernel: Kernel): Cholesky {
  const rows = readings.map(({ point, round, variance }, at) => {
    const row = new Float64Array(at + 1);
    for (let other = 0; other <= at; other++)
      row[other] = kernel.between(point, readings[other].point) + (round === readings[other].round ? levelVariance : 0);
    row[at] += variance + 1e-6;
    return row;
  });
  return new Cholesky(rows);
}

/** A few steps toward the likeliest shape (Rprop). The next round goes on from there. */
function refine(start: Shape, ordered: readonly boolean[], readings: readonly Reading[], values: Float64Array): Shape {
  const shape = start.slice();
  const strides = shape.map(() => 0.2);
  let before: Float64Array = shape.map(() => 0);
  for (let step = 0; step < stepsPerRound; step++) {
    const kernel = new Kernel(ordered, shape);
    const covariance = covarianceOf(readings, kernel);
    const [weights, slope] = [covariance.solve(values), priorSlope(shape, ordered.length)];
    for (const [at, row] of covariance.inverse().entries()) {
      for (let other = 0; other <= at; other++) {
        const share = (weights[at] * weights[other] - row[other]) / (other === at ? 2 : 1);
        kernel.between(readings[at].point, readings[other].point, slope, share);
      }
    }
    for (let at = 0; at < shape.length; at++) {
      strides[at] *= slope[at] * before[at] < 0 ? 0.5 : 1.2;
      shape[at] += Math.sign(slope[at]) * strides[at];
    }
    before = slope;
  }
  return shape;
}

/** What is believed of one point. */
export interface Belief {
  point: Point;
  mean: number;
  whitened: Float64Array;
}

export class Model {
  readonly shape: Shape;
  private readonly readings: readonly Reading[];
  private readonly kernel: Kernel;
  private readonly covariance: Cholesky;
  private readonly weights: Float64Array;
  /** The readings' deviation, which the kernel takes as 1. */
  private readonly unit: number;

  constructor(ordered: readonly boolean[], readings: readonly Reading[], shape = usualShape(ordered.length)) {
    const unit = Math.sqrt(readings.reduce((sum, { value }) => sum + value * value, 0) / readings.length) || 1e-9;
    const values = Float64Array.from(readings, ({ value }) => value / unit);
    this.unit = unit;
    this.readings = readings.map((reading) => ({ ...reading, variance: reading.variance / unit ** 2 }));
    this.shape = refine(shape, ordered, this.readings, values);
    this.kernel = new Kernel(ordered, this.shape);
    this.covariance = covarianceOf(this.readings, this.kernel);
    this.weights = this.covariance.solve(values);
  }

  meanAt(point: Point): number {
    return this.unit * dot(this.likeness(point), this.weights);
  }

  beliefAt(point: Point): Belief {
    const likeness = this.likeness(point);
    return { point, mean: this.unit * dot(likeness, this.weights), whitened: this.covariance.whiten(likeness) };
  }

  covarianceOf(a: Belief, b: Belief): number {
    return this.unit ** 2 * (this.kernel.between(a.point, b.point) - dot(a.whitened, b.whitened));
  }

  /** How unsure it is of the difference between two points, as a variance. */
  doubt(a: Belief, b: Belief): number {
    return Math.max(0, this.covarianceOf(a, a) + this.covarianceOf(b, b) - 2 * this.covarianceOf(a, b));
  }

  private likeness(point: Point): Float64Array {
    const { readings, kernel } = this;
    const result = new Float64Array(readings.length);
    for (let at = 0; at < result.length; at++) result[at] = kernel.between(point, readings[at].point);
    return result;
  }
}
