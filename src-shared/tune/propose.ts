// Which settings play the next round.
import type { Random } from '../games/random.ts';
import { isOrdered, type Knob, placeOf, valueAt } from './knobs.ts';
import { blur, type Model, type Point } from './model.ts';

/** How many points a round's candidates are picked from, and how many of those are watched as the favourite's rivals. */
const [poolSize, rivalCount] = [150, 40];
/** The model is surer than it should be, since its shape is only a guess. */
const boldness = 1.3;

/** The nearest place whose value the knob can take. */
const snapped = (knob: Knob, place: number): number => placeOf(knob, valueAt(knob, place));

const distinct = (points: readonly Point[]): Point[] => [...new Map(points.map((p) => [p.join(), p])).values()];

const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());

/** Up to `count` points that cover each knob's range evenly (a Latin hypercube). */
export function spreadOut(knobs: readonly Knob[], count: number, random: Random): Point[] {
  const orders = knobs.map(() => random.shuffle([...Array(count).keys()]));
  const pointOf = (at: number): Point =>
    Float64Array.from(knobs, (knob, index) => snapped(knob, (orders[index][at] + random.fraction()) / count));
  return distinct(Array.from({ length: count }, (_, at) => pointOf(at)));
}

/** Moves one knob, a few or all, by a small step or a large one. */
function near(knobs: readonly Knob[], from: Point, random: Random, least = 0.01): Point {
  const [share, stride] = [random.fraction() ** 2, least * (0.5 / least) ** random.fraction()];
  const surely = random.below(knobs.length);
  return from.map((place, index) => {
    if (index !== surely && random.fraction() > share) return place;
    const jumps = random.fraction() < (isOrdered(knobs[index]) ? 0.1 : 0.7);
    return snapped(knobs[index], jumps ? random.fraction() : place + stride * normal(random));
  });
}

/** The top of the model's hill. */
function climb(knobs: readonly Knob[], model: Model, from: Point, random: Random): Point {
  let [top, height] = [from, model.meanAt(from)];
  for (let step = 0; step < 30 * knobs.length; step++) {
    const next = near(knobs, top, random);
    const mean = model.meanAt(next);
    if (mean > height) [top, height] = [next, mean];
  }
  return top;
}

/** Roughly, the expected amount by which a normal value passes 0. */
function expectedGain(mean: number, variance: number): number {
  const deviation = boldness * Math.sqrt(Math.max(0, variance)) + 1e-12;
  const z = mean / deviation;
  return z < 0 ? (0.4 * deviation * Math.exp(-0.5 * z * z)) / (1 - 1.25 * z + 0.8 * z * z) : mean + 0.4 * deviation;
}

export interface Outlook {
  model: Model;
  /** The candidates so far, the best first. */
  leaders: readonly Point[];
  /** Those that are playing now, those that have played every test, and those that do not compile. */
  playing: readonly Point[];
  spent: readonly Point[];
  broken: readonly Point[];
  /** The variance that a candidate's result will have. */
  noise: number;
}

/**
 * The model's favourite, and the points whose results would best tell whether any rival beats it. Those are often not
 * the rivals themselves: a slope shows best from some way off. Each pick is taken as already played, so that the next
 * one asks another question.
 */
export function propose(knobs: readonly Knob[], outlook: Outlook, count: number, random: Random): Point[] {
  const { model, leaders, playing, noise } = outlook;
  const [busy, spent, broken] = [playing, outlook.spent, outlook.broken].map((some) => new Set(some.map(String)));
  const peak = climb(knobs, model, leaders[0], random);
  const top = broken.has(peak.join()) ? leaders[0] : peak;
  const parentOf = (): Point => leaders[Math.floor(random.fraction() ** 3 * Math.min(30, leaders.length))];
  const around = Array.from({ length: poolSize }, (_, at) => near(knobs, at % 3 ? top : parentOf(), random, 0.06));
  const points = distinct([top, ...leaders.slice(0, 3), ...playing, ...around, ...spreadOut(knobs, 30, random)]);
  const beliefs = points
    .filter((point) => point === points[0] || !(broken.has(point.join()) || spent.has(point.join())))
    .map((point) => model.beliefAt(point));

  // From here on, everything is a difference from the favourite.
  const [favourite] = beliefs;
  const shared = beliefs.map((belief) => model.covarianceOf(belief, favourite));
  const together = (a: number, b: number): number =>
    model.covarianceOf(beliefs[a], beliefs[b]) - shared[a] - shared[b] + shared[0];
  const gaps = beliefs.map(({ mean }) => mean - favourite.mean);
  const doubts = beliefs.map((_, at) => Math.max(0, together(at, at)));
  const hopes = gaps.map((gap, at) => expectedGain(gap, doubts[at]));
  const rivals = [...hopes.keys()]
    .sort((a, b) => hopes[b] - hopes[a])
    .slice(0, rivalCount)
    .map((at) => ({ gap: gaps[at], doubt: doubts[at], learnt: 0, links: gaps.map((_, other) => together(at, other)) }));

  // A result also holds the level of its round, which is unknown.
  const level = 100 * (Math.max(...doubts) + noise);
  const spreads = doubts.map((doubt, at) => doubt + level + noise + (blur * gaps[at]) ** 2 + 1e-30);
  const lessons: number[][] = [];
  function takeAsPlayed(pick: number): void {
    const spread = Math.sqrt(spreads[pick]);
    const lesson = gaps.map(
      (_, at) => lessons.reduce((rest, old) => rest - old[at] * old[pick], together(at, pick) + level) / spread,
    );
    lessons.push(lesson);
    lesson.forEach((part, at) => (spreads[at] = Math.max(1e-30, noise, spreads[at] - part * part)));
    for (const rival of rivals) {
      const part = rival.links[pick] / spread;
      rival.learnt += part * part;
      lesson.forEach((other, at) => (rival.links[at] -= part * other));
    }
  }
  /** For each point, how much doubt its result would remove, where that matters. */
  function worths(): number[] {
    const worth = gaps.map(() => 0);
    for (const { gap, doubt, learnt, links } of rivals) {
      const left = Math.max(1e-30, doubt - learnt);
      const weight = expectedGain(gap, left) / left;
      for (let at = 0; at < worth.length; at++) worth[at] += (weight * links[at] * links[at]) / spreads[at];
    }
    return worth;
  }

  const picks = [0];
  takeAsPlayed(0);
  beliefs.forEach(({ point }, at) => at > 0 && busy.has(point.join()) && takeAsPlayed(at));
  while (picks.length < Math.min(count, beliefs.length)) {
    const worth = worths().map((each, at) => (picks.includes(at) ? -1 : each));
    const pick = worth.indexOf(Math.max(...worth));
    picks.push(pick);
    takeAsPlayed(pick);
  }
  return picks.map((pick) => beliefs[pick].point);
}
