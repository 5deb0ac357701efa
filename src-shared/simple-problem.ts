// A batch problem as the editor holds it: no more than a teacher types.
import { z } from 'zod';
import { limitsSchema } from './run.ts';

/** For all of a problem's tests together. Larger ones belong in a folder of tests. */
export const maxTypedBytes = 16 * 1024 * 1024;
export const maxTypedTests = 500;

const typedTestSchema = z.object({ input: z.string(), answer: z.string() });
export type TypedTest = z.infer<typeof typedTestSchema>;

export const comparisons = ['words', 'case', 'exact'] as const;
export type Comparison = (typeof comparisons)[number];
/** The default validator's flags. */
export const comparisonFlags: Record<Comparison, string[]> = {
  words: [],
  case: ['case_sensitive'],
  exact: ['case_sensitive', 'space_change_sensitive'],
};

export const solutionSchema = z.object({ extension: z.string().regex(/^\.\w{1,8}$/), source: z.string() });
export type Solution = z.infer<typeof solutionSchema>;

export const simpleProblemSchema = z.object({
  name: z.string(),
  /** Markdown. */
  statement: z.string(),
  limits: limitsSchema,
  compare: z.enum(comparisons),
  /** By how much numbers may differ; 0 for not at all. */
  tolerance: z.number().min(0),
  samples: z.array(typedTestSchema),
  /** One that is `whole` gives its marks only if all its tests pass. */
  groups: z
    .array(z.object({ marks: z.number().int().min(0), whole: z.boolean(), tests: z.array(typedTestSchema) }))
    .min(1),
  solution: solutionSchema,
});
export type SimpleProblem = z.infer<typeof simpleProblemSchema>;

export const emptyProblem = (): SimpleProblem => ({
  name: '',
  statement: '',
  limits: { cpuMs: 2000, memoryMb: 512 },
  compare: 'words',
  tolerance: 0,
  samples: [{ input: '', answer: '' }],
  groups: [{ marks: 100, whole: false, tests: [{ input: '', answer: '' }] }],
  solution: { extension: '.py', source: '' },
});

export const isBlank = ({ input, answer }: TypedTest): boolean => (input + answer).trim() === '';

/** Those that are not blank, each with what to call it. */
export function labelledTests({ samples, groups }: SimpleProblem): { label: string; test: TypedTest }[] {
  const of = (tests: TypedTest[], kind: string, place = ''): { label: string; test: TypedTest }[] =>
    tests.map((test, index) => ({ label: `${kind} ${index + 1}${place}`, test }));
  return [
    ...of(samples, 'Sample'),
    ...groups.flatMap(({ tests }, index) => of(tests, 'Test', groups.length > 1 ? ` of group ${index + 1}` : '')),
  ].filter(({ test }) => !isBlank(test));
}
