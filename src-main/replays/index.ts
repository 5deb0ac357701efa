export { runOnTest } from './rerun.ts';
export { type ContestAt, replayAt, replayPage, testAt } from './sources.ts';
