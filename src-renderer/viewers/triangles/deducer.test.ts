import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followChains } from '../../../solvers/triangles/chains.ts';
import { sift } from '../../../solvers/triangles/sift.ts';
import { Random } from '../../../src-shared/games/random.ts';
import { randomGraph } from '../../../src-shared/games/triangles/generator.ts';
import { openRun } from '../../player/run.ts';
import { trianglesRun } from '../testing/runs.ts';
import { Deducer } from './deducer.ts';

const triples = (pairs: number, maxLength: number) =>
  fc.array(fc.uniqueArray(fc.nat(pairs - 1), { minLength: 3, maxLength: 3 }), { maxLength, size: 'max' });

test('among few pairs it finds exactly what trying every graph finds', () => {
  const bit = (graph: number, pair: number) => (graph >> pair) & 1;
  fc.assert(
    fc.property(fc.nat(511), triples(9, 12), (secret, questions) => {
      const deducer = new Deducer(9);
      let graphs = Array.from({ length: 512 }, (_, graph) => graph);
      for (const pairs of questions) {
        const answerOf = (graph: number) => pairs.reduce((sum, pair) => sum + bit(graph, pair), 0);
        const fitting = graphs.filter((graph) => answerOf(graph) === answerOf(secret));
        expect(deducer.learn(pairs, answerOf(secret))).toBe(fitting.length < graphs.length);
        graphs = fitting;
        const certain = (pair: number) => graphs.every((graph) => bit(graph, pair) === bit(secret, pair));
        expect([...deducer.values]).toEqual(
          Array.from({ length: 9 }, (_, pair) => (certain(pair) ? bit(secret, pair) : -1)),
        );
      }
    }),
  );
});

test('among many pairs it is never wrong, and settles none twice', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1), { minLength: 150, maxLength: 150 }), triples(150, 400), (secret, questions) => {
      const deducer = new Deducer(secret.length);
      for (const pairs of questions)
        deducer.learn(
          pairs,
          pairs.reduce((sum, pair) => sum + secret[pair], 0),
        );
      expect(deducer.settled.map((pair) => deducer.values[pair])).toEqual(deducer.settled.map((pair) => secret[pair]));
      expect(new Set(deducer.settled).size).toBe(deducer.settled.length);
    }),
    { numRuns: 40 },
  );
});

test.each([followChains, sift])('it keeps up with a bundled solver: %o', (method) => {
  const { story, steps } = openRun(trianglesRun(randomGraph(new Random('deduce'), 0.5), method));
  expect(story!.progress.at(steps.last)).toBe(4950);
});
