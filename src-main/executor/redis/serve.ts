import { Worker } from 'bullmq';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { unplayed } from '../../../src-shared/run.ts';
import type { Job, Judged } from '../../judge/index.ts';
import type { SlowBlobSource } from '../worker-process.ts';
import type { RedisAddress } from './address.ts';
import { connect, unreachable } from './connection.ts';
import { fetchContent } from './content.ts';
import { enlist, strikeOff } from './roster.ts';
import { beatMs, depth, keys, leftoverSeconds, orderSchema, packReply, prefix, type Reply, silenceMs } from './wire.ts';

export interface Service {
  address: RedisAddress;
  /** Called once Redis is known to answer. */
  describe(): Promise<Machine>;
  run(job: Job, blobs: SlowBlobSource, signal: AbortSignal): Promise<Judged>;
  notify(message: string): void;
}

export interface Serving {
  machine: Machine;
  /** The Redis's URL without its password. */
  label: string;
  /** Stops its runs and leaves. Their hosts hand them out again. */
  close(): Promise<void>;
}

/** Takes jobs from Redis until it is closed, through any number of lost connections. Throws if the first cannot be made. */
export async function serve({ address, describe, run, notify }: Service): Promise<Serving> {
  const client = connect(address);
  const machine = await once(client, 'ready', { signal: AbortSignal.timeout(silenceMs) })
    .catch((error: Error) =>
      Promise.reject(new UserError(unreachable(address, error.name === 'AbortError' ? new Error('ETIMEDOUT') : error))),
    )
    .then(describe)
    .catch((error: unknown) => {
      client.disconnect();
      throw error;
    });
  const running = new Map<string, AbortController>();
  // A cancellation may overtake its job.
  const cancelled = new Set<string>();

  async function work(id: string, data: unknown, signal: AbortSignal): Promise<void> {
    const { host } = orderSchema.pick({ host: true }).parse(data);
    const send = (reply: Reply, replay?: Uint8Array | null): Promise<unknown> =>
      client
        .pipeline()
        .rpush(keys.replies(host), packReply(reply, replay))
        .expire(keys.replies(host), leftoverSeconds)
        .exec();
    const errand = { host, signal, ask: (hash: string) => send({ type: 'lacking', id, hash }) };
    const order = orderSchema.safeParse(data);
    const {
      results: [result, ...others],
      replay,
    } = order.success
      ? await run(order.data.job, { get: (hash) => fetchContent(client, hash, errand) }, signal)
      : { results: [unplayed('JE', 'This worker does not understand the job. Update it.', false)], replay: null };
    machine.judged++;
    await send({ type: 'judged', id, result, others, judgedBy: machine.name }, replay);
  }

  const queue = new Worker(
    machine.id,
    async ({ id = '', data }) => {
      if (cancelled.delete(id)) return;
      const stop = new AbortController();
      running.set(id, stop);
      await work(id, data, stop.signal).finally(() => running.delete(id));
    },
    { connection: client, prefix, concurrency: depth * machine.slots, runRetryDelay: beatMs },
  ).on('error', () => {});

  const cancellations = connect(address).on('message', (_, id) => {
    if (running.has(id)) return running.get(id)?.abort();
    cancelled.add(id);
    setTimeout(() => cancelled.delete(id), 60_000).unref();
  });
  await cancellations.subscribe(keys.cancellations(machine.id));

  const beat = async (): Promise<void> => {
    if (client.status === 'ready')
      await enlist(client, { ...machine, running: Math.min(running.size, machine.slots) }).catch(() => {});
  };
  const timer = setInterval(beat, beatMs);
  let connected = true;
  client.on('reconnecting', () => {
    if (connected) notify(`Lost Redis at ${address.label}. Trying again.`);
    connected = false;
  });
  client.on('ready', () => {
    connected = true;
    notify(`Redis at ${address.label} answers again.`);
    void beat();
  });
  await beat();

  async function close(): Promise<void> {
    clearInterval(timer);
    const leaving = queue.close(true).then(() => strikeOff(client, machine.id));
    await Promise.race([leaving.catch(() => {}), sleep(2 * beatMs, null, { ref: false })]);
    for (const stop of running.values()) stop.abort();
    for (const connection of [client, cancellations]) connection.disconnect();
  }
  return { machine, label: address.label, close };
}
