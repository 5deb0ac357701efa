import { resolve } from 'node:path';
import { findGame } from '../../src-shared/games/index.ts';

/** A request's problem and tests as they are kept, so that the window can resume what a terminal in another folder began. */
export const fromAnywhere = <Request extends { problem: string; tests?: string[] }>(request: Request): Request => ({
  ...request,
  problem: findGame(request.problem.toLowerCase())?.id ?? resolve(request.problem),
  tests: request.tests?.map((path) => resolve(path)),
});
