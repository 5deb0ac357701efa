export type { ApiContext } from './base.ts';
export { closeContests } from './open-contests.ts';
export { router } from './router.ts';
