import { hostname } from 'node:os';
import { z } from 'zod';
import { limitsSchema, type RunResult, unplayed } from '../../src-shared/run.ts';

const hash = z.string().regex(/^[0-9a-f]{64}$/);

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
  env: z.record(z.string(), z.string()).optional(),
  /** Further flags for the compiler. */
  flags: z.array(z.string()).optional(),
  /** Where it lies on this machine. The portable runner starts a wrapper script there, beside the files it calls. */
  origin: z.string().optional(),
});
export type ProgramRef = z.infer<typeof programRefSchema>;

export const testRefSchema = z.object({ name: z.string(), hash });
export type TestRef = z.infer<typeof testRefSchema>;

/** The players of one run, on one test. It is plain data, so a local worker and a remote one take the same job. */
export const jobSchema = z.object({
  problem: problemRefSchema,
  /** In the order of their seats. A team of agents is one player. */
  players: z.array(programRefSchema).min(1),
  test: testRefSchema,
  limits: limitsSchema,
  /** Use the portable runner even where the sandbox works. */
  portable: z.boolean(),
  /** Whether to return a replay. */
  record: z.boolean(),
  /** Whether to return all that the program wrote as its output. It needs `record`. */
  output: z.boolean().optional(),
  /** Set where the player is one of the package's own programs. With `build`, it is only compiled. */
  role: z.enum(['build', 'grader', 'input-validator']).optional(),
});
export type Job = z.infer<typeof jobSchema>;

export interface Judged {
  /** One for each player. */
  results: RunResult[];
  /** An encoded replay, if one was asked for and a program started. */
  replay: Uint8Array | null;
  /** If it was asked for, and could be had whole. */
  output?: Uint8Array | null;
  /** The machine that judged it. */
  judgedBy: string;
}

/** A run as one player had it. */
export interface Evaluation extends Omit<Judged, 'results'> {
  result: RunResult;
}

export const thisMachine = hostname();

/** What becomes of a job that is never played. */
export function unjudged(
  { players }: Pick<Job, 'players'>,
  verdict: 'CE' | 'JE',
  message: string,
  isolated = false,
): Judged {
  return { results: players.map(() => unplayed(verdict, message, isolated)), replay: null, judgedBy: thisMachine };
}

export const fullDisk =
  'The disk with Tiltyard’s per-user folder, or the one for temporary files, is full. Free some space.';

/** Why a program cannot be started: a CE if the program is at fault, a JE if this machine is. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly verdict: 'CE' | 'JE';

  constructor(verdict: 'CE' | 'JE', message: string) {
    super(message);
    this.verdict = verdict;
  }
}
