import { Redis, type RedisOptions } from 'ioredis';
import { type Machine, machineSchema } from '../../../src-shared/contract/machines.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import type { RedisAddress } from './address.ts';
import { keys, parseJson, prefix, silenceMs } from './wire.ts';

/** A connection that keeps trying. Its commands wait while it is down. */
export function connect({ options }: RedisAddress, more: RedisOptions = {}): Redis {
  const client = new Redis({
    ...options,
    connectTimeout: 3000,
    disconnectTimeout: 100,
    keepAlive: 10_000,
    // A machine that vanishes closes nothing.
    socketTimeout: 60_000,
    retryStrategy: (attempt) => Math.min(attempt * 200, 2000),
    maxRetriesPerRequest: null,
    ...more,
  });
  return client.on('error', () => {});
}

/**
 * A second connection, for tests and replays. On a slow link one may take minutes, and no heartbeat must wait behind
 * it. Its own silence thus means nothing, so it starts afresh whenever the first is lost.
 */
export function connectForContent(address: RedisAddress, first: Redis): Redis {
  const client = connect(address, { socketTimeout: undefined });
  first.on('reconnecting', () => client.status === 'ready' && client.disconnect(true));
  return client;
}

const causes: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing listens there. Start Redis, and check the port'],
  [/ENOTFOUND|EAI_AGAIN/, 'no machine has that name'],
  [
    /ETIMEDOUT|E(HOST|NET)UNREACH/,
    'it does not answer. Check the address, the firewall, and whether it wants TLS (rediss://)',
  ],
  [/NOAUTH/, 'it needs a password. Write redis://:PASSWORD@HOST'],
  [/WRONGPASS|invalid password/i, 'the password is wrong'],
  [/DENIED/, 'it is in protected mode. Give it a password with requirepass'],
  [/self.signed|unable to (verify|get)/i, 'its certificate is not trusted. Add ?ca=FILE to the URL'],
  [/ECONNRESET|EPIPE/, 'it closed the connection. If it wants TLS, write rediss://'],
];

export function unreachable({ label, options }: RedisAddress, error: unknown): string {
  const text = `${messageOf(error)} ${(error as NodeJS.ErrnoException).code ?? ''}`.trim();
  // A server may quote a command that it does not know, with its arguments.
  const said = options.password ? text.replaceAll(options.password, '…') : text;
  return `Cannot reach Redis at ${label}: ${causes.find(([pattern]) => pattern.test(text))?.[1] ?? said}.`;
}

export async function enlist(client: Redis, machine: Machine): Promise<void> {
  await client
    .multi()
    .set(keys.worker(machine.id), JSON.stringify(machine), 'PX', silenceMs)
    .sadd(keys.workers, machine.id)
    .exec();
}

/** Removes a worker's entry and its queue. If it is alive after all, it announces itself again and hosts resend. */
export async function strikeOff(client: Redis, id: string): Promise<void> {
  await client.multi().srem(keys.workers, id).del(keys.worker(id)).exec();
  for await (const found of client.scanStream({ match: `${prefix}:${id}:*`, count: 1000 })) {
    if (found.length > 0) await client.unlink(found);
  }
}

export async function readWorkers(client: Redis): Promise<Machine[]> {
  const ids = await client.smembers(keys.workers);
  const entries = ids.length > 0 ? await client.mget(ids.map(keys.worker)) : [];
  const expired = ids.filter((id, index) => entries[index] === null && machineSchema.shape.id.safeParse(id).success);
  await Promise.all(expired.map((id) => strikeOff(client, id)));
  return entries.flatMap((entry) => (entry && parseJson(machineSchema, entry)) || []);
}
