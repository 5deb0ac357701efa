// The window's contract, implemented by calling the use cases.
export type { ApiContext } from './base.ts';
export { closeContests } from './open-contests.ts';
export { router } from './router.ts';
