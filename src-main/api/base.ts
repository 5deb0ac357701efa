import { implement, ORPCError } from '@orpc/server';
import { existsSync } from 'node:fs';
import type { Overview } from '../../src-shared/contract/contest-types.ts';
import { contract } from '../../src-shared/contract/index.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Contest } from '../contest/index.ts';
import type { Executor } from '../executor/index.ts';
import { explainedAtHome } from '../platform/index.ts';
import { HostedContest } from '../site/index.ts';
import { contestPath, type Database } from '../store/index.ts';

export interface ApiContext {
  /** The one executor of this process. Sharing it keeps a contest and a comparison from fighting over the cores. */
  executor: Executor;
}

/** Only an ORPCError keeps its message on the way to a client.  */
function toApiError(thrown: unknown): Error {
  const error = explainedAtHome(thrown);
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

/** Any call that is about a contest. */
export interface Call {
  input: { file: string };
  context: ApiContext;
}

const opened = new Map<string, HostedContest>();

/** Opens it on first use. */
export function hostedOf({ input, context }: Call): HostedContest {
  const path = contestPath(input.file);
  const hosted = opened.get(path) ?? new HostedContest(path, context.executor);
  opened.set(path, hosted);
  return hosted;
}

export const contestOf = (call: Call): Contest => hostedOf(call).contest;
export const databaseOf = (call: Call): Database => contestOf(call).database;
export const overviewOf = (call: Call): Overview => hostedOf(call).overview();

export async function closeContest(file: string): Promise<void> {
  const path = contestPath(file);
  const hosted = opened.get(path);
  opened.delete(path);
  await hosted?.close();
}

/** Call it before the process ends, so that each contest is one plain file again. */
export async function closeContests(): Promise<void> {
  await Promise.all([...opened.keys()].map(closeContest));
}

/** Lets go of a contest whose file has been deleted, before another takes its path. */
export async function closeIfDeleted(file: string): Promise<void> {
  if (!existsSync(file)) await closeContest(file);
}
