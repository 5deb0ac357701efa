import { counted, formatNumber } from '../../../src-shared/format.ts';
import type { Random } from '../../../src-shared/games/random.ts';
import { trianglesGame } from '../../../src-shared/games/triangles/index.ts';
import type { TrianglesTest } from '../../../src-shared/games/triangles/test.ts';
import type { Scene, Viewer } from '../viewer.ts';
import { curvePane } from './curve.ts';
import { matrixPane } from './matrix.ts';
import { Kind, TrianglesTrace } from './trace.ts';
import { trianglePane } from './triangle.ts';

function caption(trace: TrianglesTrace, { step, secret }: Scene): string | null {
  if (step === 0) return `The graph has ${trace.size} vertices, and nothing is known of it yet.`;
  const question = trace.questionAt(step);
  if (question) {
    const settled = trace.settledBy(step) - trace.settledBy(step - 1);
    const lesson =
      settled > 0 ? `That settles ${counted(settled, 'pair')}.` : 'That narrows things down, but settles no pair yet.';
    const corners = question.corners.map((vertex) => vertex + 1).join(', ');
    return `Triangle ${corners} has ${counted(question.answer, 'edge')}. ${question.taught ? lesson : 'That was known already.'}`;
  }
  if (trace.kindOf[step] !== Kind.claim) return null;
  const row = trace.claimedRowAt(step);
  if (row === null) return 'The program begins its answer.';
  const wrong = secret ? trace.wrongAt(step).length : 0;
  return `Row ${row + 1} of the answer.${wrong > 0 ? ` ${counted(wrong, 'entry is', 'entries are')} wrong so far.` : ''}`;
}

export function smallGraph(random: Random, size: number): TrianglesTest {
  const whole = trianglesGame.generate(random, { density: 0.5 });
  const edges = new Uint8Array(size * size).map(
    (_, cell) => whole.edges[Math.floor(cell / size) * whole.size + (cell % size)],
  );
  return { size, edges };
}

export const trianglesViewer: Viewer<TrianglesTest> = {
  game: trianglesGame,
  tell(test, recording) {
    const trace = new TrianglesTrace(test, recording);
    const pairs = (test.size * (test.size - 1)) / 2;
    return {
      main: matrixPane(trace),
      asides: [trianglePane(trace), curvePane(trace)],
      caption: (scene) => caption(trace, scene),
      figures: (step) => [
        { label: 'Questions', value: formatNumber(trace.questionsBy(step)) },
        { label: 'Pairs deduced', value: `${formatNumber(trace.settledBy(step))} of ${formatNumber(pairs)}` },
        { label: 'Taught nothing', value: formatNumber(trace.wastedBy(step)) },
      ],
      progress: { label: 'Pairs deduced', max: pairs, at: (step) => trace.settledBy(step) },
      kinds: ['Useful questions', 'Questions that taught nothing', 'The answer'],
      kindOf: trace.kindOf,
    };
  },
  // No set of questions can tell all graphs of four vertices apart.
  practices: [5, 6, 8].map((size) => ({ label: `${size} vertices`, make: (random) => smallGraph(random, size) })),
  examples: ({ size }) => [
    { line: '? 1 2 3', meaning: 'How many edges are there among these three vertices?' },
    { line: '!', meaning: `The matrix follows: ${size} lines of ${size} digits.` },
    { line: '0'.repeat(size), meaning: 'One row of the matrix.' },
  ],
};
