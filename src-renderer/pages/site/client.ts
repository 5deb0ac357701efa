import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import { siteApiPath, type siteContract } from '../../../src-shared/contract/site.ts';

export const client: ContractRouterClient<typeof siteContract> = createORPCClient(
  new RPCLink({
    url: location.origin + siteApiPath,
    method: (_, [route]) => (route === 'board' ? 'GET' : 'POST'),
    async fetch(request, init) {
      try {
        return await fetch(request, init);
      } catch (error) {
        throw request.signal.aborted ? error : new Error('The host cannot be reached. Check the network.');
      }
    },
  }),
);

/** The host has judged the request itself, so asking again would change nothing. Its own trouble may pass. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof ORPCError && error.status < 500 && ![401, 408, 409, 429].includes(error.status);

export const bytesOf = async (blob: Promise<Blob>): Promise<Uint8Array> =>
  new Uint8Array(await (await blob).arrayBuffer());
