import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { once } from 'node:events';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { unplayed } from '../../../src-shared/run.ts';
import { cachedBuild, type Job, type Judged } from '../../judge/index.ts';
import { hashOf } from '../../platform/index.ts';
import type { SlowBlobSource } from '../worker-process.ts';
import type { RedisAddress } from './address.ts';
import { connect, connectForContent, enlist, strikeOff, unreachable } from './connection.ts';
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
  const carrier = connectForContent(address, client);
  const running = new Map<string, AbortController>();
  // A cancellation may overtake its job.
  const cancelled = new Set<string>();

  async function work(id: string, data: unknown, signal: AbortSignal): Promise<void> {
    const { host } = orderSchema.pick({ host: true }).parse(data);
    const send = (reply: Reply, replay?: Uint8Array | null): Promise<unknown> =>
      carrier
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
      ? await run(order.data.job, { get: (hash) => fetchContent(carrier, hash, errand) }, signal)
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
    for (const connection of [client, carrier, cancellations]) connection.disconnect();
  }
  return { machine, label: address.label, close };
}

/** The job for whose sake content is fetched. */
export interface Errand {
  host: string;
  /** Asks the host to put it into Redis. */
  ask(hash: string): Promise<unknown>;
  signal: AbortSignal;
}

async function download(client: Redis, hash: string, { host, ask, signal }: Errand): Promise<Buffer> {
  for (let pause = 2, askedAt = -Infinity, hostMissed = 0; ; pause = Math.min(2 * pause, 100)) {
    const data = await client.getBuffer(keys.blob(hash));
    if (data && hashOf(data) === hash) return data;
    if (Date.now() - askedAt > 2 * beatMs) {
      hostMissed = (await client.exists(keys.host(host))) ? 0 : hostMissed + 1;
      if (hostMissed > 1) throw new Error('the host is gone');
      await ask(hash);
      askedAt = Date.now();
    }
    await sleep(pause, null, { signal });
  }
}

/** A program, a test or a part of a package: from this machine's cache, or else from Redis. It is checked either way. */
async function fetchContent(client: Redis, hash: string, errand: Errand): Promise<Uint8Array> {
  const folder = await cachedBuild(`content-${hash}`, async (draft) =>
    writeFile(join(draft, 'data'), await download(client, hash, errand)),
  );
  const data = await readFile(join(folder, 'data')).catch(() => null);
  if (data && hashOf(data) === hash) return data;
  await rm(dirname(folder), { recursive: true, force: true });
  return download(client, hash, errand);
}
