import { z } from 'zod';
import { limitsSchema, type RunResult } from '../../src-shared/run.ts';

const hash = z.string().regex(/^[0-9a-f]{64}$/);

export const solverLevels = ['simple', 'baseline', 'best'] as const;

export const problemRefSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('game'), id: z.string(), rulesVersion: z.number() }),
  z.object({ kind: z.literal('package'), hash }),
]);
export type ProblemRef = z.infer<typeof problemRefSchema>;

export const programRefSchema = z.object({
  /** What the user calls it: a path, or `ref:best`. It labels the replay, and never affects the result. */
  name: z.string(),
  /** The bundle of its files. A bundled solver is a bundle of one JavaScript file, like anyone's. */
  hash,
  /** A language's id, where the files' names and contents should not decide. */
  language: z.string().optional(),
  /** The file or class to start, where there are several. */
  entry: z.string().optional(),
  args: z.array(z.string()).optional(),
  /** Further flags for the compiler. */
  flags: z.array(z.string()).optional(),
  /** Where it lies on this machine. The portable runner starts a wrapper script there, beside the files it calls. */
  origin: z.string().optional(),
});
export type ProgramRef = z.infer<typeof programRefSchema>;

export const testRefSchema = z.object({ name: z.string(), hash });
export type TestRef = z.infer<typeof testRefSchema>;

/** One program on one test. It is plain data, so a local worker and a remote one take the same job. */
export const jobSchema = z.object({
  problem: problemRefSchema,
  program: programRefSchema,
  test: testRefSchema,
  limits: limitsSchema,
  /** Use the portable runner even where the sandbox works. */
  portable: z.boolean(),
  /** Whether to return a replay. */
  record: z.boolean(),
});
export type Job = z.infer<typeof jobSchema>;

export interface Judged {
  result: RunResult;
  /** An encoded replay, if one was asked for and the program started. */
  replay: Uint8Array | null;
  /** The machine that judged it. */
  judgedBy: string;
}
