import { networkInterfaces } from 'node:os';
import { z } from 'zod';
import { doorSchema, type SiteState } from '../../src-shared/contract/site-host.ts';
import type { Contest } from '../contest/index.ts';
import { defineSetting, hashOf } from '../platform/index.ts';
import { readIdentity } from '../store/index.ts';

const memorySchema = z.object({
  door: doorSchema.prefault({}),
  /** Until this moment, opening the contest in the window opens its site again. */
  resumeUntil: z.number().default(0),
  unisolated: z.boolean().default(false),
});
type Memory = z.infer<typeof memorySchema>;

// Outside the contest's file, since someone else's file must not be able to open a port on this machine.
const memories = defineSetting('sites', z.record(z.string(), memorySchema).default({}));
const keyOf = ({ file, database }: Contest): string =>
  hashOf(JSON.stringify([file, readIdentity(database).id])).slice(0, 32);

export function recall(contest: Contest): Memory {
  return memories.read()[keyOf(contest)] ?? memorySchema.parse({});
}

export function remember(contest: Contest, change: Partial<Memory>): void {
  memories.write({ ...memories.read(), [keyOf(contest)]: { ...recall(contest), ...change } });
}

const isVirtual = (name: string): boolean =>
  /^(docker|br-|veth|virbr|vbox|vmnet|tun|utun|tailscale|wg)|virtual|vethernet/i.test(name);

/** This machine's addresses on other networks than its own, those of containers and tunnels last. */
export function networks(): SiteState['networks'] {
  return Object.entries(networkInterfaces())
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ name, address })),
    )
    .sort((a, b) => Number(isVirtual(a.name)) - Number(isVirtual(b.name)));
}
