import { oc, type } from '@orpc/contract';
import { z } from 'zod';

/** Where a replay is kept. */
export const replaySourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path: z.string() }),
  z.object({ kind: z.literal('contest'), file: z.string(), run: z.number().int() }),
  /** A run in the comparisons' cache, and what to call its program. */
  z.object({ kind: z.literal('cache'), key: z.string(), program: z.string().optional() }),
]);
export type ReplaySource = z.infer<typeof replaySourceSchema>;

export const replaysContract = {
  /** The replay's file, and what to call it in a message. */
  read: oc.input(z.object({ source: replaySourceSchema })).output(type<{ name: string; file: Blob }>()),
  /** A page that plays one replay, or two side by side. */
  page: oc.input(z.object({ sources: z.array(replaySourceSchema).min(1).max(2) })).output(type<Blob>()),
  /** The test that it was played on, as a file. */
  test: oc.input(z.object({ source: replaySourceSchema })).output(type<Blob>()),
  /** Judges a program on a replay's test. `problem` is the package's path, for a replay of one that is in no contest. */
  runOnTest: oc
    .input(z.object({ source: replaySourceSchema, program: z.string(), problem: z.string().optional() }))
    .output(replaySourceSchema),
};
