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

const opened = new Set<HostedContest>();

/** Also by a name that it has had, since the window may not have heard of a move yet. */
function openAt(file: string): HostedContest | undefined {
  const path = contestPath(file);
  const [all, inPlace] = [[...opened], [...opened].filter(({ contest }) => contest.database.locate() === null)];
  return (
    [...inPlace, ...all].find(({ contest }) => contest.file === path) ??
    all.find(({ contest }) => contest.names.includes(path) && !existsSync(path))
  );
}

/** Opens it on first use. */
export function hostedOf({ input, context }: Call): HostedContest {
  const hosted = openAt(input.file) ?? new HostedContest(input.file, context.executor);
  opened.add(hosted);
  return hosted;
}

export const contestOf = (call: Call): Contest => hostedOf(call).contest;
export const databaseOf = (call: Call): Database => contestOf(call).database;
export const overviewOf = (call: Call): Overview => hostedOf(call).overview();

async function close(hosted: HostedContest | undefined): Promise<void> {
  if (hosted && opened.delete(hosted)) await hosted.close();
}

export const closeContest = (file: string): Promise<void> => close(openAt(file));

/** Call it before the process ends, so that each contest is one plain file again. */
export async function closeContests(): Promise<void> {
  await Promise.all([...opened].map(close));
}

/** Lets go of a contest that has lost its file, before its path is used for what is there now. */
export async function closeIfLost(file: string): Promise<void> {
  const hosted = openAt(file);
  if (hosted && (hosted.contest.database.locate() !== null || !existsSync(hosted.contest.file))) await close(hosted);
}
