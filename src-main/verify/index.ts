// Checking a package against its own example submissions.
export { replayExample, verify } from './verify.ts';
