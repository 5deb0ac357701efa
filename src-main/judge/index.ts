// Building programs, running them within limits on this system, and saying how they ended.
export * from './backends/backend.ts';
export { chooseBackend, isolation } from './backends/index.ts';
export { type Ending, succeeded, wasKilled } from './ending.ts';
export * from './job.ts';
export { describeMachine, runsOn } from './languages/binary.ts';
export { cachedBuild } from './languages/cache.ts';
export * from './languages/describe.ts';
export { identify } from './languages/identify.ts';
export { prepareProgram } from './languages/prepare.ts';
export * from './languages/program.ts';
export { changeLanguage, directLanguages, forgetLanguage, languageTable } from './languages/table.ts';
export { findTool, findToolchain, ownNode } from './languages/tools.ts';
export { bestOf } from './repeat.ts';
export { Seat } from './seat.ts';
export { Switchboard } from './switchboard.ts';
export { cutShortNote, Transcript } from './transcript.ts';
export { type Circumstances, describeEnding, type Fault, faultOf, refusalsOf, sentences } from './verdict.ts';
export { cleanSource } from './languages/source-text.ts';
