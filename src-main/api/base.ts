import { implement, ORPCError } from '@orpc/server';
import { contract } from '../../src-shared/contract/index.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Executor } from '../executor/index.ts';

export interface ApiContext {
  /** The one executor of this process. Sharing it keeps a contest and a comparison from fighting over the cores. */
  executor: Executor;
}

/** Only an ORPCError keeps its message on the way to a client.  */
function toApiError(error: unknown): Error {
  if (error instanceof ORPCError) return error;
  const code = error instanceof UserError ? 'BAD_REQUEST' : 'INTERNAL_SERVER_ERROR';
  return new ORPCError(code, { message: messageOf(error), cause: error });
}

export const api = implement(contract)
  .$context<ApiContext>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw toApiError(error);
    }
  });

/** Long work as a handler's stream, whose errors come too late for the middleware. */
export async function* streamed<Progress>(work: AsyncIterable<Progress>): AsyncGenerator<Progress> {
  try {
    yield* work;
  } catch (error) {
    throw toApiError(error);
  }
}
