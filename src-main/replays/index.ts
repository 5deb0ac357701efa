export { replayPage } from './page.ts';
export { runOnTest } from './rerun.ts';
