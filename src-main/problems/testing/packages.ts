import { afterAll } from 'vitest';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { entryBytes, entryNames } from '../../../src-shared/replay/replay.ts';
import { createExecutor } from '../../executor/create-executor.ts';
import { programFromFiles } from '../../judge/languages/program.ts';
import { MemoryBlobs } from '../../platform/blobs.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { evaluate } from '../evaluate.ts';
import { openProblem } from '../open.ts';

export type Files = Record<string, string | Uint8Array>;

export const modern = (more = '') => `problem_format_version: 2025-09\nname: Sum\n${more}\n`;

/** `tests` are an input and an answer, by the test's name. The time limit is stated, and roomy. */
export function icpc(yaml: string, tests: Record<string, [string, string]>, more: Files = {}): Files {
  const data = Object.entries(tests).flatMap(([name, [input, answer]]) => [
    [`data/${name}.in`, `${input}\n`],
    [`data/${name}.ans`, `${answer}\n`],
  ]);
  return { 'problem.yaml': yaml, '.timelimit': '5', ...Object.fromEntries(data), ...more };
}

export const sums: Record<string, [string, string]> = { 'sample/1': ['1 2', '3'], 'secret/1': ['5 5', '10'] };
export const adder = 'print(sum(map(int, input().split())))\n';

/** An ICPC validator in Python. Its body has `test`, `answer`, `flags` and `leave(name, text)`. */
export const validator = (body: string) => `import os, sys
test, answer, feedback, flags = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3], sys.argv[4:]
def leave(name, text):
    with open(feedback + name, 'w') as file: file.write(str(text))
${body}
`;

/** Opens packages and judges on them with one real pool, which closes with the test file. */
export function packageJudge() {
  const executor = createExecutor({ jobs: 2 });
  afterAll(() => executor.close());

  async function open(source: Files | string) {
    const blobs = new MemoryBlobs();
    const problem = await openProblem(typeof source === 'string' ? source : scratchFolder(source), blobs, executor);

    /** A lone text is a Python program. */
    async function judge(
      code: string | Record<string, string>,
      { tests = problem.tests({ seed: '', size: 'full' }), cpuMs = problem.limits.cpuMs, portable = false } = {},
    ) {
      const files = Object.entries(typeof code === 'string' ? { 'a.py': code } : code);
      const program = programFromFiles(
        'a',
        files.map(([path, text]) => ({ path, data: Buffer.from(text) })),
        blobs,
      );
      const options = { blobs, limits: { cpuMs }, portable, record: true };
      const runs = await Promise.all(
        tests.map(async (test) => ({ test, ...(await evaluate(executor, problem, program, test, options)) })),
      );
      const lines = () => {
        const { dialogue } = decodeReplay(runs[0].replay!, 'replay');
        return Array.from(dialogue.kinds, (kind, at) => `${entryNames[kind]} ${Buffer.from(entryBytes(dialogue, at))}`);
      };
      const results = runs.map(({ result }) => result);
      return {
        ...problem.score(runs, await problem.runGrader?.(runs, executor, options)),
        results,
        message: results.find(({ message }) => message)?.message,
        lines,
      };
    }
    return { problem, blobs, judge };
  }
  return { executor, open };
}
