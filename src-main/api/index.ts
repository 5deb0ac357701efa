export type { ApiContext } from './base.ts';
export { closeContests, contestAt } from './open-contests.ts';
export { router } from './router.ts';
