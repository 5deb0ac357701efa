// Checking a package against its own example submissions.
export { replayExample } from './replay.ts';
export { verify } from './verify.ts';
