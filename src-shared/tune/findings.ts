// What all the finished rounds say together.
import { isOrdered, type Knob, placeOf, type Settings, settingsAt, valueAt } from './knobs.ts';
import { blur, Model, type Point, type Reading, type Shape } from './model.ts';
import { type Aim, analyse, isFailure, noiseOf, type Outcome, type Scale, scaleOf, type Table } from './round.ts';

export interface Round {
  points: Point[];
  tests: number[];
  table: Table;
}

export interface Candidate {
  point: Point;
  settings: Settings;
  /** The tests that it played; those of them that some candidate won; and those of these that it failed. */
  played: number;
  tests: number;
  failures: number;
  broken: boolean;
  /** What the model makes of it, which also rests on its neighbours. */
  value: number;
}

export interface Findings {
  scale: Scale;
  model: Model;
  /** The variance of one run, once a round has had two tests. */
  noise: number | null;
  /** The best first. */
  candidates: Candidate[];
}

function candidatesOf(knobs: readonly Knob[], rounds: readonly Round[], model: Model): Candidate[] {
  const wonTests = new Set(
    rounds.flatMap(({ tests, table }) => tests.filter((_, at) => table.some((row) => typeof row[at] === 'number'))),
  );
  // By test, since a candidate meets the same one again where they are few.
  const seen = new Map<string, { point: Point; outcomes: Map<number, Outcome> }>();
  for (const { points, tests, table } of rounds) {
    for (const [row, point] of points.entries()) {
      const own = seen.get(point.join()) ?? { point, outcomes: new Map<number, Outcome>() };
      table[row].forEach((outcome, at) => own.outcomes.set(tests[at], outcome));
      seen.set(point.join(), own);
    }
  }
  return [...seen.values()].map(({ point, outcomes }) => {
    const counted = [...outcomes].flatMap(([test, outcome]) =>
      wonTests.has(test) && outcome !== 'void' ? outcome : [],
    );
    return {
      point,
      settings: settingsAt(knobs, point),
      played: outcomes.size,
      tests: counted.length,
      failures: counted.filter(isFailure).length,
      broken: [...outcomes.values()].includes('broken'),
      value: model.meanAt(point),
    };
  });
}

/** Null until some candidate has won a test. `shape` is that of the model before. */
export function findingsOf(knobs: readonly Knob[], rounds: readonly Round[], aim: Aim, shape?: Shape): Findings | null {
  const tables = rounds.map(({ table }) => table);
  const scale = scaleOf(tables, aim);
  const readings: Reading[] = [];
  let noise: number | null = null;
  for (const [round, { points, table }] of rounds.entries()) {
    const analysis = analyse(table, scale);
    noise = noiseOf(analysis, noise);
    const lead = Math.max(...analysis.standings.filter(({ tests }) => tests > 0).map(({ value }) => value));
    for (const [row, { value, tests }] of analysis.standings.entries()) {
      if (tests === 0) continue;
      const luck = (noise ?? 0) / tests;
      const behind = Math.max(0, lead - value - 2 * Math.sqrt(luck));
      readings.push({ point: points[row], round, value, variance: luck + (blur * behind) ** 2 });
    }
  }
  if (readings.length === 0) return null;

  const model = new Model(knobs.map(isOrdered), readings, shape);
  // A failure is a whole score lost, which no gain of a few percent makes up for.
  const merit = ({ value, failures, tests }: Candidate): number =>
    failures === tests ? -Number.MAX_VALUE : value - failures / tests;
  const candidates = candidatesOf(knobs, rounds, model).sort((a, b) => merit(b) - merit(a));
  return { scale, model, noise, candidates };
}

/** What becomes of the score when one knob is turned and the others stay at their best. It is the model's estimate. */
export interface Effect {
  knob: string;
  /** How its values are spaced. */
  scale: 'even' | 'log' | 'list';
  unit: Scale['unit'];
  /** Each value's change from the best, with its 95% band. */
  curve: { value: number | string; change: number; low: number; high: number }[];
  /** The change at its worst value, and whether any value is clearly worse than the best. */
  worst: number;
  clear: boolean;
}

const curvePoints = 25;

export function effectsOf(knobs: readonly Knob[], { model, scale, candidates }: Findings): Effect[] {
  const best = model.beliefAt(candidates[0].point);
  return knobs.map((knob, index) => {
    const even = Array.from({ length: curvePoints }, (_, at) => valueAt(knob, at / (curvePoints - 1)));
    const values = knob.kind === 'list' ? knob.choices : [...new Set([...even, candidates[0].settings[knob.name]])];
    const steps = values
      .map((value) => {
        const belief = model.beliefAt(best.point.with(index, placeOf(knob, value)));
        return {
          value,
          place: belief.point[index],
          gap: belief.mean - best.mean,
          error: Math.sqrt(model.doubt(belief, best)),
        };
      })
      .sort((a, b) => a.place - b.place);
    const curve = steps.map(({ value, gap, error }) => {
      const [low, high] = [gap - 2 * error, gap + 2 * error].map(scale.change).sort((a, b) => a - b);
      return { value, change: scale.change(gap), low, high };
    });
    const worst = scale.change(Math.min(...steps.map(({ gap }) => gap)));
    // Three errors, since the best was picked for looking good, and many values are looked at.
    const spacing = knob.kind === 'list' ? 'list' : knob.log ? 'log' : 'even';
    return {
      knob: knob.name,
      scale: spacing,
      unit: scale.unit,
      curve,
      worst,
      clear: steps.some(({ gap, error }) => gap < -3 * error - 1e-9),
    };
  });
}
