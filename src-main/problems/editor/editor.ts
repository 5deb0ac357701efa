// Writing a batch problem with no file format to learn.
import { emptyProblem, isBlank, labelledTests, type SimpleProblem } from '../../../src-shared/simple-problem.ts';
import type { Statement } from '../../../src-shared/statement.ts';
import { placeSamples, plainSample } from '../formats/statement/samples.ts';
import { openSimpleProblem, saveSimpleProblem } from './package.ts';
import { answersOf } from './tests.ts';

export { openSimpleProblem, saveSimpleProblem } from './package.ts';
export { answersOf, readTypedTests } from './tests.ts';

/** As contestants will see it. */
export function previewStatement({ statement, samples }: Pick<SimpleProblem, 'statement' | 'samples'>): Statement {
  const shown = samples
    .filter((sample) => !isBlank(sample))
    .map(({ input, answer }, index) => plainSample(index + 1, Buffer.from(input), Buffer.from(answer)));
  return { format: 'markdown', text: placeSamples(statement, shown) };
}

/** Writes "read two numbers, print the sum", for an author to turn into their own. */
export function createSimplePackage(folder: string): Promise<void> {
  const sum = (a: number, b: number): { input: string; answer: string } => ({ input: `${a} ${b}`, answer: `${a + b}` });
  return saveSimpleProblem(folder, {
    ...emptyProblem(),
    name: 'Sum',
    statement:
      'Read two whole numbers $a$ and $b$ from one line, and print their sum.\n\nBoth lie between $-2 \\cdot 10^9$ and $2 \\cdot 10^9$.',
    samples: [sum(3, 4)],
    groups: [{ marks: 100, whole: false, tests: [sum(1, 1), sum(0, 25), sum(-8, 5), sum(2e9, 2e9)] }],
    solution: { extension: '.py', source: 'a, b = map(int, input().split())\nprint(a + b)' },
  });
}

/** Makes each answer of such a package anew from its solution. Returns how many there are. */
export async function remakeAnswers(folder: string, signal?: AbortSignal): Promise<number> {
  const problem = await openSimpleProblem(folder);
  const tests = labelledTests(problem);
  const inputs = tests.map(({ label, test }) => ({ label, input: test.input }));
  let done = 0;
  for await (const answer of answersOf(problem.solution, inputs, problem.limits, signal))
    tests[done++].test.answer = answer;
  await saveSimpleProblem(folder, problem, true);
  return done;
}
