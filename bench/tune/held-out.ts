// The search is judged on these, and must not be adjusted to them: use practice.ts for that.
// Most are the textbook functions of their names.
import { reals, type Shape, sum } from './landscape.ts';

const { cos, sin, exp, sqrt, log, log1p, abs, PI } = Math;

function hartmann(widths: number[][], centres: number[][], depth: number): Shape['gap'] {
  const well = (x: number[], at: number): number =>
    exp(-sum(x.map((value, knob) => widths[at][knob] * (value - centres[at][knob] / 1e4) ** 2)));
  return (x) => depth - sum([1, 1.2, 3, 3.2].map((weight, at) => weight * well(x, at)));
}

// prettier-ignore
const hartmann3 = hartmann(
  [[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]],
  [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]],
  3.86278,
);
// prettier-ignore
const hartmann6 = hartmann(
  [[10, 3, 17, 3.5, 1.7, 8], [0.05, 10, 17, 0.1, 8, 14], [3, 3.5, 1.7, 10, 17, 8], [17, 8, 0.05, 10, 0.1, 14]],
  [[1312, 1696, 5569, 124, 8283, 5886], [2329, 4135, 8307, 3736, 1004, 9991],
   [2348, 1451, 3522, 2883, 3047, 6650], [4047, 8828, 8732, 5743, 1091, 381]],
  3.32237,
);

export const heldOut: Shape[] = [
  {
    name: 'Branin',
    knobs: reals(2),
    noise: 0.02,
    gap([u, v]) {
      const [x, y] = [15 * u - 5, 15 * v];
      return (y - (5.1 * x * x) / (4 * PI * PI) + (5 * x) / PI - 6) ** 2 + 10 * (1 - 1 / (8 * PI)) * cos(x) + 9.602113;
    },
  },
  { name: 'Hartmann 3', knobs: reals(3), noise: 0.05, gap: hartmann3 },
  {
    name: 'log Rosenbrock',
    knobs: reals(4),
    noise: 0.03,
    gap(places) {
      const x = places.map((place) => 4 * place - 2);
      return log1p(sum(x.slice(1).map((next, at) => 100 * (next - x[at] ** 2) ** 2 + (1 - x[at]) ** 2)) / 20);
    },
  },
  {
    name: 'Ackley',
    knobs: reals(5),
    noise: 0.03,
    outliers: true,
    gap(places) {
      const x = places.map((place, knob) => 12 * (place - [0.3, 0.72, 0.55, 0.2, 0.8][knob]));
      const ripple = exp(sum(x.map((value) => cos(2 * PI * value))) / 5);
      return 20 + Math.E - 20 * exp(-0.2 * sqrt(sum(x.map((value) => value * value)) / 5)) - ripple;
    },
  },
  { name: 'Hartmann 6', knobs: reals(6), noise: 0.02, gap: hartmann6 },
  {
    name: 'mixed kinds',
    knobs: [
      'T0=1.0..1e4:log',
      'T1=0.001..10:log',
      'BEAM=1..500:log',
      'DEPTH=1..12',
      'MOVE=swap,flip,shift,mix',
      'P=0.0..1.0',
      'IDLE=0..99',
    ],
    noise: 0.04,
    gap(_, { T0, T1, BEAM, DEPTH, MOVE, P }) {
      const [penalty, share] = { swap: [0.5, 0.2], flip: [0.9, 0.5], shift: [0, 0.75], mix: [0.25, 0.4] }[MOVE] ?? [
        0, 0,
      ];
      const cooling = log1p(log(+T0 / 300) ** 2 / 4) + 0.08 * log(+T1 / 0.2) ** 2;
      return (
        cooling + 0.3 * abs(log((+BEAM * +DEPTH) / 240)) + 0.02 * (+DEPTH - 4) ** 2 + penalty + 2 * (+P - share) ** 2
      );
    },
  },
  {
    name: 'Styblinski-Tang',
    knobs: reals(8),
    noise: 0.03,
    gap: (places) =>
      sum(places.map((place) => 9 * place - 4.5).map((x) => (x ** 4 - 16 * x * x + 5 * x) / 2 + 39.16617)),
  },
  {
    name: 'Levy',
    knobs: reals(10),
    noise: 0.04,
    gap(places) {
      const w = places.map((place, knob) => 1 + 3 * (place - (knob % 2 ? 0.35 : 0.7)));
      const inner = w.slice(0, -1).map((value) => (value - 1) ** 2 * (1 + 10 * sin(PI * value + 1) ** 2));
      return sin(PI * w[0]) ** 2 + sum(inner) + (w[9] - 1) ** 2 * (1 + sin(2 * PI * w[9]) ** 2);
    },
  },
];
