import { posix } from 'node:path';
import { z } from 'zod';
import { programFromFiles, type ProgramRef } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import { type Example, type Expectation, failures } from '../format.ts';
import { languageOf } from '../olympiad.ts';
import { filesAt } from '../programs.ts';
import type { Tree } from '../tree.ts';
import type { Plan } from './plan.ts';
import { readJson } from './settings.ts';

const verdict = z.enum(
  [
    'model_solution',
    'correct',
    'incorrect',
    'time_limit',
    'memory_limit',
    'runtime_error',
    'time_limit_and_runtime_error',
    'failed',
    'partially_correct',
  ],
  'is not a verdict of TPS',
);
const schema = z.record(z.string(), z.object({ verdict, except: z.record(z.string(), verdict).optional() }));

/** What shows each way of failing. TPS asks nothing of the other tests. */
const shownBy: Partial<Record<z.infer<typeof verdict>, Expectation['required']>> = {
  incorrect: ['WA'],
  time_limit: ['TLE'],
  memory_limit: ['RTE'],
  runtime_error: ['RTE'],
  time_limit_and_runtime_error: ['TLE', 'RTE'],
  failed: failures,
};

function expectationsOf({ verdict, except = {} }: z.infer<typeof schema>[string], { subtasks }: Plan): Expectation[] {
  const isRight = (word: string): boolean => word === 'correct' || word === 'model_solution';
  const right = subtasks.filter(({ name }) => isRight(except[name] ?? verdict));
  const full = subtasks.reduce((sum, { points }) => sum + points, 0);
  // Authors also call a solution correct that passes every test with a part of its points.
  if (right.length === subtasks.length) return [{ permitted: ['AC'] }];
  return [
    ...right.map(({ name, tests }): Expectation => ({
      scope: { pattern: name, names: new Set([name, ...tests]) },
      permitted: ['AC'],
    })),
    { required: shownBy[verdict], shortOf: full },
  ];
}

export async function readExamples(
  tree: Tree,
  plan: Plan,
  blobs: BlobStore,
): Promise<{ examples: Example[]; model?: ProgramRef }> {
  const listed = tree.has('solutions.json') ? await readJson(tree, 'solutions.json', schema) : {};
  const examples: Example[] = [];
  for (const path of new Set([
    ...Object.keys(listed).map((name) => `solution/${name}`),
    ...tree.list('solution').filter(languageOf),
  ])) {
    const name = posix.basename(path);
    const program = programFromFiles(name, await filesAt(tree, path), blobs);
    examples.push({ program, expectations: listed[name] ? expectationsOf(listed[name], plan) : [] });
  }
  return {
    examples,
    model: examples.find(({ program }) => listed[program.name]?.verdict === 'model_solution')?.program,
  };
}
