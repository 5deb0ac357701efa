import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { addressFrom, alsoHereSetting, Fleet, redisSetting } from '../executor/index.ts';
import { api, type ApiContext, toApiError } from './base.ts';

function fleetOf({ executor }: ApiContext): Fleet {
  if (executor instanceof Fleet) return executor;
  throw new Error('this process cannot use other machines');
}

export const machinesRouter = {
  watch: api.machines.watch.handler(async function* ({ context, signal }) {
    try {
      for (let last; !signal?.aborted;) {
        const status = await fleetOf(context).status();
        if (!isDeepStrictEqual(status, last)) yield (last = status);
        await sleep(status.state === 'connecting' ? 100 : 1000);
      }
    } catch (error) {
      throw toApiError(error);
    }
  }),
  configure: api.machines.configure.handler(async ({ input: { redis, alsoHere }, context }) => {
    if (redis !== undefined) {
      const address = addressFrom(redis);
      redisSetting.write(redis.trim());
      await fleetOf(context).change({ address });
    }
    if (alsoHere !== undefined) {
      alsoHereSetting.write(alsoHere);
      await fleetOf(context).change({ alsoHere });
    }
  }),
};
