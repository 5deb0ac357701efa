import { problemsRouter } from './problems.ts';
import { replaysRouter } from './replays.ts';

export const router = {
  problems: problemsRouter,
  replays: replaysRouter,
};
