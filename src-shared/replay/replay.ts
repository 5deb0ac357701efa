import { z } from 'zod';
import { UserError } from '../errors.ts';
import { limitsSchema, runResultSchema } from '../run.ts';

/** What an entry of the dialogue is. */
export const Entry = {
  /** A line that the program wrote, as sent, without its LF. */
  program: 0,
  /** A line that the judge wrote, without its LF. */
  judge: 1,
  /** The program exited with status 0 when it was its turn. It has no text. */
  exit: 2,
  /** A piece of the program's standard error, placed where it was written. It may hold any number of lines. */
  stderr: 3,
  /** A remark by the judge that is no part of the dialogue, such as that output was left out, or a new pass. */
  note: 4,
} as const;
/** Each kind's name, by its number. */
export const entryNames = Object.keys(Entry);
export type EntryKind = (typeof Entry)[keyof typeof Entry];

/** A longer dialogue is recorded up to here, and ends with a note that says so. */
export const maxEntries = 2 ** 24;
export const maxDialogueBytes = 256 * 1024 * 1024;

/** Times are counted in ticks of a tenth of a millisecond. */
export const ticksPerMs = 10;

/** Everything said in a run, in the order of play, as columns: a million entries are five arrays. */
export interface Dialogue {
  count: number;
  kinds: Uint8Array;
  agents: Uint8Array;
  /** How long the judge waited for the entry. */
  ticks: Uint32Array;
  /** Entry i's bytes are text[offsets[i]] up to text[offsets[i + 1]]. */
  offsets: Uint32Array;
  text: Uint8Array;
}

const excerptSchema = z.object({ before: z.string(), mark: z.string(), after: z.string() });
export type Excerpt = z.infer<typeof excerptSchema>;

/** A batch run's output and the answer, around their first difference if that is `marked`. An own test has no answer. */
const outputsSchema = z.object({ actual: excerptSchema, expected: excerptSchema.nullable(), marked: z.boolean() });
export type Outputs = z.infer<typeof outputsSchema>;

export const replayHeaderSchema = z.object({
  problem: z.object({
    id: z.string(),
    title: z.string(),
    /** Null for a problem package. */
    game: z.string().nullable(),
    rulesVersion: z.number(),
    /** A package's own viewer, or what its tools drew of this run, as one HTML text. */
    viewer: z.string().optional(),
  }),
  program: z.string(),
  /** `text` is the test file. A package's input may be `cut` short, and `hash` is always that of the whole. */
  test: z.object({ name: z.string(), hash: z.string(), text: z.string(), cut: z.boolean().optional() }),
  agents: z.number().int().min(1).max(255),
  limits: limitsSchema,
  result: runResultSchema,
  /** The contest in whose field the result's points were worked out. Without it, they are the problem's own. */
  contest: z.string().optional(),
  /** Only for a batch run that was not accepted, or not checked. */
  outputs: outputsSchema.optional(),
  /** Only where several played, in the order of their seats. `program` and `result` are then the first one's. */
  players: z.array(z.object({ program: z.string(), result: runResultSchema })).optional(),
});
export type ReplayHeader = z.infer<typeof replayHeaderSchema>;

export interface Replay {
  header: ReplayHeader;
  dialogue: Dialogue;
}

export function entryBytes(dialogue: Dialogue, index: number): Uint8Array {
  return dialogue.text.subarray(dialogue.offsets[index], dialogue.offsets[index + 1]);
}

/** Only runs on one test can be shown side by side. */
export function expectSameTest([first, ...others]: readonly ReplayHeader[]): void {
  const stray = others.find(
    ({ problem, test }) =>
      problem.id !== first.problem.id || test.hash !== first.test.hash || test.text !== first.test.text,
  );
  if (!stray) return;
  const names = [first, stray].map(({ problem, test }) => `"${test.name}" of ${problem.id}`);
  throw new UserError(
    `These replays are of different tests, ${names.join(' and ')}, so they cannot play side by side. Choose two runs on the same test, from the same seed.`,
  );
}

/** "test dense-15", but "test-3" for a name that says so itself. */
export const testTitle = ({ name }: { name: string }): string => (/^test/i.test(name) ? name : `test ${name}`);
