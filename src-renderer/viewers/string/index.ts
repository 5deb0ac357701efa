import { counted, formatNumber } from '../../../src-shared/format.ts';
import { stringGame } from '../../../src-shared/games/string/index.ts';
import type { StringTest } from '../../../src-shared/games/string/test.ts';
import type { Scene, Viewer } from '../viewer.ts';
import { answersPane } from './answers.ts';
import { lettersPane } from './letters.ts';
import { differences, Kind, StringTrace } from './trace.ts';

function caption(trace: StringTrace, { step, secret }: Scene): string | null {
  if (step === 0) return `The secret has ${counted(trace.secret.length, 'letter')}.`;
  const { question, previous, changes } = trace.stateAt(step);
  if (trace.kindOf[step] === Kind.other || !question) return null;
  if (trace.kindOf[step] === Kind.claim) {
    const wrong = differences(question, trace.secret);
    if (wrong === 0) return 'The answer is right.';
    return secret ? `The answer is wrong in ${counted(wrong, 'position')}.` : 'The answer is wrong.';
  }
  const asked = trace.questionsBy(step);
  const { answer } = trace.questions[asked - 1];
  const sentence = `Question ${formatNumber(asked)} is ${formatNumber(answer)} away from the secret.`;
  if (!previous) return sentence;
  const change = answer - trace.questions[asked - 2].answer;
  const effect =
    change === 0
      ? 'the answer stayed'
      : `the answer ${change > 0 ? 'rose' : 'fell'} by ${formatNumber(Math.abs(change))}`;
  return `${sentence} ${counted(changes, 'letter')} changed, and ${effect}.`;
}

export const stringViewer: Viewer<StringTest> = {
  game: stringGame,
  tell(test, recording) {
    const trace = new StringTrace(test, recording);
    const { length } = trace.secret;
    // A program that weighs many letters at once is beyond the simple deductions, until its very end.
    const deducible = trace.deducedBy(Infinity) > 0;
    return {
      main: lettersPane(trace),
      asides: [answersPane(trace)],
      wide: true,
      caption: (scene) => caption(trace, scene),
      figures: (step) => [
        { label: 'Questions', value: `${formatNumber(trace.questionsBy(step))} of ${formatNumber(length + 1)}` },
        ...(deducible
          ? [{ label: 'Letters deduced', value: `${formatNumber(trace.deducedBy(step))} of ${formatNumber(length)}` }]
          : []),
      ],
      progress: deducible
        ? { label: 'Letters deduced', max: length, at: (step) => trace.deducedBy(step) }
        : { label: 'Questions used', max: length + 1, at: (step) => trace.questionsBy(step) },
      kinds: ['Questions', 'The answer'],
      kindOf: trace.kindOf,
    };
  },
  practices: [3, 5, 8].map((n) => ({ label: `${n} letters`, make: (random) => stringGame.generate(random, { n }) })),
  examples: ({ secret }) => [
    { line: `? ${'a'.repeat(secret.length)}`, meaning: 'How far is this from the secret, summed over all letters?' },
    { line: `! ${'x'.repeat(secret.length)}`, meaning: 'This is the secret.' },
  ],
};
