import { seededRandom, shuffled } from '../random.ts';
import { Chooser } from './choose.ts';
import { Hunch } from './hunch.ts';
import type { Ask } from './protocol.ts';
import { Survey } from './survey.ts';
import { Worlds } from './worlds.ts';

/** Keeps every possibility for the few pairs in play, and asks whatever is expected to rule out most. */
export function sift(size: number, ask: Ask): number[][] {
  const survey = new Survey(size);
  const worlds = new Worlds();
  const hunch = new Hunch();
  const chooser = new Chooser(survey, worlds, hunch);
  // Working under shuffled names keeps a pattern in the graph's numbering from meeting one in the order of questions.
  const vertexOf = shuffled(survey.pairs.keys(), seededRandom(1));

  for (let triangle = chooser.next(); triangle; triangle = chooser.next()) {
    const [a, b, c] = triangle;
    const sides = [survey.pairs[a][b], survey.pairs[a][c], survey.pairs[b][c]];
    let edges = ask(vertexOf[a], vertexOf[b], vertexOf[c]);
    for (const side of sides) {
      if (side.state === 'known') edges -= side.value;
      if (side.state !== 'untouched') continue;
      survey.open(side);
      worlds.split(side, hunch.chanceOfEdge(side));
    }
    worlds.keep(sides, edges, (pair, value) => {
      survey.settle(pair, value);
      hunch.learn(pair);
    });
  }

  const names = vertexOf.map((_, vertex) => vertexOf.indexOf(vertex));
  return names.map((a) => names.map((b) => survey.pairs[a][b].value));
}
