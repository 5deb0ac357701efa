import type { Redis } from 'ioredis';
import { type Machine, machineSchema } from '../../../src-shared/contract/machines.ts';
import { keys, parseJson, prefix, silenceMs } from './wire.ts';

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

export async function readRoster(client: Redis): Promise<Machine[]> {
  const ids = await client.smembers(keys.workers);
  const entries = ids.length > 0 ? await client.mget(ids.map(keys.worker)) : [];
  const expired = ids.filter((id, index) => entries[index] === null && machineSchema.shape.id.safeParse(id).success);
  await Promise.all(expired.map((id) => strikeOff(client, id)));
  return entries.flatMap((entry) => (entry && parseJson(machineSchema, entry)) || []);
}
