import type { NamedTest } from '../game.ts';
import type { Random } from '../random.ts';
import { vertices, type TrianglesTest } from './test.ts';

type Family = (random: Random) => TrianglesTest;

/** The graph that the predicate describes, with its vertices shuffled so that its family does not give it away. */
function graph(random: Random, joined: (a: number, b: number) => boolean): TrianglesTest {
  const label = random.shuffle(Array.from({ length: vertices }, (_, vertex) => vertex));
  const edges = new Uint8Array(vertices * vertices);
  for (let a = 0; a < vertices; a++) {
    for (let b = a + 1; b < vertices; b++) {
      if (joined(a, b)) edges[label[a] * vertices + label[b]] = edges[label[b] * vertices + label[a]] = 1;
    }
  }
  return { size: vertices, edges };
}

export function randomGraph(random: Random, density: number): TrianglesTest {
  return graph(random, () => random.fraction() < density);
}

const cliques =
  (count: number): Family =>
  (random) =>
    graph(random, (a, b) => a % count === b % count);

const families: Record<string, Family> = {
  empty: (random) => graph(random, () => false),
  complete: (random) => graph(random, () => true),
  star: (random) => graph(random, (a) => a === 0),
  bipartite: (random) => graph(random, (a, b) => a % 2 !== b % 2),
  'random-bipartite': (random) => graph(random, (a, b) => a % 2 !== b % 2 && random.below(2) === 1),
  'two-cliques': cliques(2),
  'five-cliques': cliques(5),
  'density-10': (random) => randomGraph(random, 0.1),
  'density-30': (random) => randomGraph(random, 0.3),
  half: (random) => randomGraph(random, 0.5),
  'density-70': (random) => randomGraph(random, 0.7),
  'density-90': (random) => randomGraph(random, 0.9),
};

export function familyTests(
  random: (name: string) => Random,
  names = Object.keys(families),
): NamedTest<TrianglesTest>[] {
  return names.map((name) => ({ name, test: families[name](random(name)) }));
}
