import { seededRandom, shuffled } from '../random.ts';
import { firstFive } from './first-five.ts';
import type { Ask } from './protocol.ts';

interface Pair {
  /** Certain once the pair has no chain. Until then, the values in a chain are either all right or all wrong. */
  value: number;
  chain: Pair[] | null;
}

function unknownPair(): Pair {
  const pair: Pair = { value: 0, chain: null };
  pair.chain = [pair];
  return pair;
}

/** Gives the pair this value and keeps its chain consistent with it. The chain joins another, or is now certain. */
function assign(pair: Pair, value: number, joined: Pair[] | null): void {
  const flip = pair.value ^ value;
  for (const member of pair.chain ?? []) {
    member.value ^= flip;
    member.chain = joined;
    joined?.push(member);
  }
}

/** Asks about the triangle if two chains meet in it, or, when `finishing`, if that is sure to settle one. */
function examine(sides: Pair[], finishing: boolean, answer: () => number): void {
  const unknown = sides.filter((side) => side.chain);
  if (unknown.length === 0 || unknown.length === 3) return;
  const [first, second = first] = unknown;
  const worthAsking = first.chain !== second.chain || (finishing && first.value === second.value);
  if (!worthAsking) return;

  const edges = sides.reduce((left, side) => (side.chain ? left : left - side.value), answer());
  if (edges === 1 && second !== first) assign(second, 1 - first.value, first.chain);
  else for (const side of unknown) assign(side, edges / unknown.length, null);
}

/**
 * With one pair of a triangle known, the answer settles the other two unless they differ. Pairs that differ form a
 * chain, which is one unknown from then on. So a question removes 1.5 unknowns on average: 3,300 for 4,950 pairs.
 */
export function followChains(size: number, ask: Ask): number[][] {
  const start = firstFive(ask);
  const vertices = Array.from({ length: size }, (_, vertex) => vertex);
  const pairs = vertices.map((a) =>
    vertices.slice(0, a).map((b) => (a < start.length ? { value: start[a][b], chain: null } : unknownPair())),
  );
  const pair = (a: number, b: number): Pair => (a > b ? pairs[a][b] : pairs[b][a]);
  const random = seededRandom(1);

  // A chain that is left over waits for a later vertex to use it. Only the last few are asked about alone.
  for (const finishing of [false, true]) {
    for (const vertex of vertices) {
      // A fresh order for each vertex, or bad luck with one row of a regular graph would repeat in every row.
      const earlier = shuffled(vertices.slice(0, vertex), random);
      earlier.forEach((a, index) => {
        for (const b of earlier.slice(0, index)) {
          examine([pair(a, b), pair(vertex, a), pair(vertex, b)], finishing, () => ask(vertex, a, b));
        }
      });
    }
  }
  return vertices.map((a) => vertices.map((b) => (a === b ? 0 : pair(a, b).value)));
}
