export { replayExample } from './replay.ts';
export { verify } from './verify.ts';
