import type { CompareEvent } from '../../src-shared/compare/types.ts';
import type { CompareRequest } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Executor } from '../executor/index.ts';
import { MemoryBlobs } from '../platform/index.ts';
import { openProblem } from '../problems/index.ts';
import { playComparison } from './play.ts';
import { loadPlayer } from './players.ts';
import { testSupply } from './tests.ts';
import { watchPrograms } from './watch.ts';

/** What the window and the command line both call: one comparison, or with `watch` one after each change. */
export async function* compare(
  request: CompareRequest,
  executor: Executor,
  signal: AbortSignal,
): AsyncGenerator<CompareEvent> {
  if (request.programs.length < 2 && !request.watch) {
    throw new UserError('A comparison needs two programs. Give another, or watch this one to compare its builds.');
  }
  const blobs = new MemoryBlobs();
  const problem = await openProblem(request.problem, blobs, executor, undefined, request.objective);
  const plan = { request, problem, tests: testSupply(problem, request, blobs, signal), executor };
  // When watching too, so that a mistyped path is refused rather than waited for.
  const players = request.programs.map((choice) => loadPlayer(choice, problem.id, blobs));
  yield* request.watch ? watchPrograms(plan, blobs, signal) : playComparison(plan, players, signal);
}
