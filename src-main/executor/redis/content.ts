import type { Redis } from 'ioredis';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cachedBuild } from '../../judge/index.ts';
import { hashOf } from '../../platform/index.ts';
import { beatMs, keys } from './wire.ts';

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
export async function fetchContent(client: Redis, hash: string, errand: Errand): Promise<Uint8Array> {
  const folder = await cachedBuild(`content-${hash}`, async (draft) =>
    writeFile(join(draft, 'data'), await download(client, hash, errand)),
  );
  const data = await readFile(join(folder, 'data')).catch(() => null);
  if (data && hashOf(data) === hash) return data;
  await rm(dirname(folder), { recursive: true, force: true });
  return download(client, hash, errand);
}
