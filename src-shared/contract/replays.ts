import { oc, type } from '@orpc/contract';
import { z } from 'zod';

/** Where a replay is kept. */
export const replaySourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path: z.string() }),
  z.object({ kind: z.literal('contest'), file: z.string(), run: z.number().int() }),
  /** A run in the comparisons' cache. */
  z.object({ kind: z.literal('cache'), key: z.string() }),
]);
export type ReplaySource = z.infer<typeof replaySourceSchema>;

export const replaysContract = {
  /** The replay's file, and what to call it in a message. */
  read: oc.input(z.object({ source: replaySourceSchema })).output(type<{ name: string; file: Blob }>()),
  /** A page that plays one replay, or two side by side. */
  page: oc.input(z.object({ sources: z.array(replaySourceSchema).min(1).max(2) })).output(type<Blob>()),
};
