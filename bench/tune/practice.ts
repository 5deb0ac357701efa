// The functions that the search was developed on.
import { reals, type Shape, sum } from './landscape.ts';

const { abs, cos, exp, log, max, min, sqrt, tanh } = Math;

/** From an optimum that is not in the middle. */
const offsets = (places: number[]): number[] =>
  places.map((place, knob) => place - (0.15 + ((0.31 + knob * 0.47) % 0.7)));
const square = (values: number[]): number => sum(values.map((value) => value * value));

export const practice: Shape[] = [
  { name: 'bowl', knobs: reals(2), noise: 0.05, gap: (x) => square(offsets(x)) },
  {
    name: 'cliff',
    knobs: reals(3),
    noise: 0.02,
    gap: ([a, b, c]) => (a > 0.7 ? 2 : 0.7 - a) + 2 * (b - 0.3) ** 2 + 0.5 * abs(c - 0.6),
  },
  {
    name: 'two peaks',
    knobs: reals(4),
    noise: 0.025,
    gap: (x) => 1 - max(exp(-7 * square(offsets(x))), 0.7 * exp(-4 * square(offsets(x.map((place) => 1 - place))))),
  },
  {
    name: 'slanted valley',
    knobs: reals(5),
    noise: 0.03,
    outliers: true,
    gap(x) {
      const d = offsets(x);
      return sqrt(0.02 + square(d) + 6 * square(d.slice(1).map((next, at) => next + d[at]))) - sqrt(0.02);
    },
  },
  {
    name: 'lists and logs',
    knobs: ['A=1..1000:log', 'B=0.01..1:log', 'C=a,b,c', 'D=0..6', 'E=on,off', 'F=1,2,4,8,16'],
    noise: 0.04,
    gap: (_, { A, B, C, D, E, F }) =>
      tanh(abs(log(+A / 40)) / 2) +
      0.15 * log(+B / (C === 'b' ? 0.3 : 0.05)) ** 2 +
      (C === 'b' ? 0 : 0.3) +
      0.1 * abs(+D - 5) +
      (E === 'on' ? 0.15 : 0) +
      0.1 * abs(log(+F / 4)),
  },
  {
    name: 'ripples',
    knobs: reals(7),
    noise: 0.03,
    gap: (x) => sum(offsets(x).map((d) => d * d + 0.04 * (1 - cos(18 * d)))),
  },
  {
    name: 'steep walls',
    knobs: reals(8),
    noise: 0.02,
    gap: (x) => min(60, sum(offsets(x).map((d, knob) => (exp(5 * d) - 5 * d - 1) / (1 + knob / 2)))),
  },
  {
    name: 'few that matter',
    knobs: reals(10),
    noise: 0.05,
    gap: (x) => sum(offsets(x).map((d, knob) => d * d * 0.55 ** knob)),
  },
];
