import { hostname } from 'node:os';
import { UserError } from '../../../src-shared/errors.ts';
import { isolation } from '../../judge/index.ts';
import { LocalPool } from '../local-pool.ts';
import { parseAddress, passwordWarning } from './address.ts';
import { describeThisMachine } from './machine.ts';
import type { Serving } from './serve.ts';

export interface WorkerOptions {
  redis: string;
  jobs?: number;
  name?: string;
  portable?: boolean;
  allowUnisolated?: boolean;
}

/** Lends this machine's cores to whoever hosts on the same Redis. */
export async function startWorker(options: WorkerOptions, notify: (message: string) => void): Promise<Serving> {
  const { redis, jobs, name = `${hostname()}/${process.pid}`, portable = false, allowUnisolated } = options;
  const address = parseAddress(redis);
  const { isolated, notice } = await isolation(portable);
  if (!isolated && !portable && !allowUnisolated) {
    throw new UserError(`${notice} To run other people's programs here all the same, add --allow-unisolated.`);
  }
  // BullMQ is loaded only by those who use it.
  const { serve } = await import('./serve.ts');
  const pool = new LocalPool({ jobs });
  const serving = await serve({
    address,
    describe: () => describeThisMachine(name, pool.slots, portable),
    // How a program is confined is for this machine's owner to say, and a path on the host means nothing here.
    run: (job, blobs, signal) =>
      pool.run(
        { ...job, portable, players: job.players.map((program) => ({ ...program, origin: undefined })) },
        blobs,
        signal,
      ),
    notify,
  });
  for (const warning of [notice, passwordWarning(address)]) if (warning) notify(warning);
  return { ...serving, close: () => serving.close().then(() => pool.close()) };
}
