import { MemoryBlobs } from '../platform/index.ts';
import { openProblem } from '../problems/index.ts';
import { api } from './base.ts';

export const problemsRouter = {
  describe: api.problems.describe.handler(async ({ input, context, signal }) => {
    const problem = await openProblem(input.problem, new MemoryBlobs(), context.executor, signal);
    const { id, title, limits, warnings } = problem;
    return { id, title, limits, warnings, game: problem.game?.id ?? null, statement: problem.statement() };
  }),
};
