import { expect, test } from 'vitest';
import { stringGame } from '../../../src-shared/games/string/index.ts';
import { openRun } from '../../player/run.ts';
import { scriptedRun } from '../testing/runs.ts';

function deducedByStep(secret: string, ...questions: string[]) {
  const { story } = openRun(
    scriptedRun(
      stringGame,
      { secret },
      questions.map((letters) => `? ${letters}`),
    ),
  );
  return questions.map((_, index) => story!.progress.at(index + 1));
}

test('a letter is deduced from a change in it alone, and the last one from the sum', () => {
  expect(deducedByStep('asd', 'aaa', 'zaa', 'aza')).toEqual([0, 1, 3]);
});

test('a change that fits several letters deduces none', () => {
  expect(deducedByStep('mmm', 'aaa', 'baa', 'zaa')).toEqual([0, 0, 1]);
});

test('an answer of 0 gives every letter', () => {
  expect(deducedByStep('asd', 'bbb', 'asd')).toEqual([0, 3]);
});
