import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fixedSeed, streamsOf } from '../../src-shared/games/random.ts';
import { trianglesGame } from '../../src-shared/games/triangles/index.ts';
import type { TrianglesTest } from '../../src-shared/games/triangles/test.ts';
import { followChains } from './chains.ts';
import { oneByOne } from './one-by-one.ts';
import type { Method } from './protocol.ts';
import { sift } from './sift.ts';

/** Checks that the method finds the graph with legal questions, and returns how many it asked. */
function questionsFor(method: Method, { size, edges }: TrianglesTest) {
  let questions = 0;
  const found = method(size, (a, b, c) => {
    if (new Set([a, b, c].filter((vertex) => vertex >= 0 && vertex < size)).size < 3) throw new Error('no triangle');
    questions++;
    return edges[a * size + b] + edges[a * size + c] + edges[b * size + c];
  });
  expect(found.flat().join('')).toBe(edges.join(''));
  return questions;
}

/** The graph in which the pair with each number is an edge or not. */
function graphOf(size: number, isEdge: (pair: number) => boolean) {
  const edges = new Uint8Array(size * size);
  for (let a = 0, pair = 0; a < size; a++) {
    for (let b = 0; b < a; b++) edges[a * size + b] = edges[b * size + a] = Number(isEdge(pair++));
  }
  return { size, edges };
}

const smallGraphs = fc
  .tuple(fc.integer({ min: 6, max: 20 }), fc.nat(10), fc.array(fc.nat(9), { minLength: 190, maxLength: 190 }))
  .map(([size, density, draws]) => graphOf(size, (pair) => draws[pair] < density));

const standardTests = (seed: string) => trianglesGame.standardTests(streamsOf(seed, 'triangles'), 'full');

describe.each([
  { name: 'one pair at a time', method: oneByOne, most: 4950, seeds: [fixedSeed] },
  { name: 'following chains', method: followChains, most: 3400, seeds: [fixedSeed, 'another', 'a third'] },
  { name: 'sifting worlds', method: sift, most: 2800, seeds: [fixedSeed] },
])('$name', ({ method, most, seeds }) => {
  it('finds every graph on five vertices', () => {
    for (let bits = 0; bits < 1024; bits++) {
      const graph = graphOf(5, (pair) => ((bits >> pair) & 1) === 1);
      expect(questionsFor(method, graph)).toBeLessThanOrEqual(10);
    }
  });

  it('finds small graphs of any density, in at most a question a pair', () => {
    const pairsOf = ({ size }: TrianglesTest) => (size * (size - 1)) / 2;
    fc.assert(
      fc.property(smallGraphs, (graph) => questionsFor(method, graph) <= pairsOf(graph)),
      { numRuns: 300 },
    );
  });

  it(`finds each family of the standard tests within ${most} questions`, () => {
    for (const { name, test } of seeds.flatMap(standardTests)) {
      expect(questionsFor(method, test), name).toBeLessThanOrEqual(most);
    }
  });
});

it.each(['bipartite', 'five-cliques'])('sifting learns the pattern of the %s graph', (family) => {
  const { test } = standardTests('patterns').find(({ name }) => name === family)!;
  expect(questionsFor(sift, test)).toBeLessThan(2200);
});
