/*
 * What lies in Redis. Each worker announces itself in a key that expires, and has a BullMQ queue of its own, so a host
 * can give each job to a worker that is able to do it. Replies go to a list of the host's, because a replay is binary
 * and BullMQ's results are JSON that every listener is sent. Nothing here is the only copy of anything.
 */
import { z } from 'zod';
import { runResultSchema } from '../../../src-shared/run.ts';
import { type Job, jobSchema, programRefSchema } from '../../judge/index.ts';

/** Its number goes up when this layout changes, so that versions that differ in it never meet. */
export const prefix = 'tiltyard1';

export const keys = {
  workers: `${prefix}:workers`,
  worker: (id: string): string => `${prefix}:worker:${id}`,
  host: (id: string): string => `${prefix}:host:${id}`,
  replies: (host: string): string => `${prefix}:replies:${host}`,
  blob: (hash: string): string => `${prefix}:blob:${hash}`,
  /** A channel. */
  cancellations: (worker: string): string => `${prefix}:cancel:${worker}`,
};

export const beatMs = 1000;
/** A host or a worker that is silent for this long is taken for dead. */
export const silenceMs = 6000;
/** How long Redis keeps what a host that died has left. */
export const leftoverSeconds = 3600;

/** A worker holds this many jobs for each core, so that the next is at hand when one ends. */
export const depth = 2;

/** A lone player travels as `program`, which every version of a worker reads. One that knows no `players` refuses them. */
const loneJobSchema = jobSchema
  .omit({ players: true })
  .extend({ program: programRefSchema })
  .transform(({ program, ...job }): Job => ({ ...job, players: [program] }));

export const orderSchema = z.object({ host: z.string(), job: z.union([loneJobSchema, jobSchema]) });
export type Order = z.input<typeof orderSchema>;

export function orderOf(host: string, { players, ...job }: Job): Order {
  return { host, job: players.length === 1 ? { ...job, program: players[0] } : { ...job, players } };
}

const replySchema = z.discriminatedUnion('type', [
  /** `result` is the first player's. */
  z.object({
    type: z.literal('judged'),
    id: z.string(),
    result: runResultSchema,
    others: z.array(runResultSchema).default([]),
    judgedBy: z.string().max(200),
  }),
  /** The worker needs content that is not in Redis. */
  z.object({ type: z.literal('lacking'), id: z.string(), hash: z.string() }),
]);
export type Reply = z.infer<typeof replySchema>;

export function packReply(reply: Reply, replay: Uint8Array | null = null): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(reply)}\n`), replay ?? Buffer.alloc(0)]);
}

/** Null for anything malformed: whoever sent it, it must not bring this process down. */
export function parseJson<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

export function unpackReply(data: Buffer): { reply: Reply | null; replay: Uint8Array | null } {
  const end = data.indexOf(10) + 1;
  return {
    reply: parseJson(replySchema, data.toString('utf8', 0, end)),
    replay: end < data.length ? data.subarray(end) : null,
  };
}
