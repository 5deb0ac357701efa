import { z } from 'zod';

/** Where a replay is kept. */
export const replaySourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path: z.string() }),
  z.object({ kind: z.literal('contest'), file: z.string(), run: z.number().int() }),
  /** A run in the comparisons' cache. */
  z.object({ kind: z.literal('cache'), key: z.string() }),
]);
export type ReplaySource = z.infer<typeof replaySourceSchema>;
