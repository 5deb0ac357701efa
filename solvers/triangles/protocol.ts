import { ask, writeLine } from '../io.ts';

/** The judge never says how large the graph is: the rules fix it. */
const vertexCount = 100;

/** How many of the three pairs are edges. Vertices are counted from 0 here. */
export type Ask = (a: number, b: number, c: number) => number;

/** A way to find the adjacency matrix of a graph with five vertices or more. No method can tell all smaller ones apart. */
export type Method = (size: number, ask: Ask) => number[][];

export function play(method: Method): void {
  const matrix = method(vertexCount, (a, b, c) => Number(ask(`? ${a + 1} ${b + 1} ${c + 1}`)));
  writeLine(['!', ...matrix.map((row) => row.join(''))].join('\n'));
}
