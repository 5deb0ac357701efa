import type { Ask } from './protocol.ts';

const five = [0, 1, 2, 3, 4];
const triangles = five.flatMap((c) => five.slice(0, c).flatMap((b) => five.slice(0, b).map((a) => [a, b, c])));

/** The adjacency matrix of vertices 0 to 4, whose ten triangles are ten equations in their ten pairs. */
export function firstFive(ask: Ask): number[][] {
  const answers = triangles.map(([a, b, c]) => ask(a, b, c));
  // These weights count the pair itself six times, and cancel every other pair.
  const weight = (triangle: number[], a: number, b: number): number =>
    triangle.includes(a) === triangle.includes(b) ? 2 : -1;
  const edge = (a: number, b: number): number =>
    triangles.reduce((sum, triangle, index) => sum + weight(triangle, a, b) * answers[index], 0) / 6;
  return five.map((a) => five.map((b) => (a === b ? 0 : edge(a, b))));
}
