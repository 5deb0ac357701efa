import { firstFive } from './first-five.ts';
import type { Ask } from './protocol.ts';

/** Adds a vertex at a time, at one question for each pair. */
export function oneByOne(size: number, ask: Ask): number[][] {
  const matrix = firstFive(ask);
  for (let vertex = matrix.length; vertex < size; vertex++) {
    const edgesTo = (a: number, b: number): number => ask(vertex, a, b) - matrix[a][b];
    const withFirst = matrix.map((_, other) => (other === 0 ? 0 : edgesTo(0, other)));
    const first = (withFirst[1] + withFirst[2] - edgesTo(1, 2)) / 2;
    const row = withFirst.map((both, other) => (other === 0 ? first : both - first));
    row.forEach((edge, other) => matrix[other].push(edge));
    matrix.push([...row, 0]);
  }
  return matrix;
}
