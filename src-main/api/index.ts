import { problemsRouter } from './problems.ts';

export const router = {
  problems: problemsRouter,
};
