// The window's contract, implemented by calling the use cases.
export { type ApiContext, closeContests } from './base.ts';
export { router } from './router.ts';
