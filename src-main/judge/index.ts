export { runBatch } from './batch.ts';
export { type CommandResult, runCommand } from './command.ts';
export { pinWorker, usableCores } from './cores.ts';
export { type Ending, succeeded } from './ending.ts';
export { interact } from './interact.ts';
export { isolation } from './isolation.ts';
export {
  type Job,
  jobSchema,
  type Judged,
  type ProblemRef,
  type ProgramRef,
  programRefSchema,
  type TestRef,
  testRefSchema,
} from './job.ts';
export { describeMachine, runsOn } from './languages/binary.ts';
export { cachedBuild } from './languages/cache.ts';
export {
  describeLanguage,
  describeProgram,
  installedLanguages,
  type ProgramDescription,
} from './languages/describe.ts';
export { identify } from './languages/identify.ts';
export { prepareProgram } from './languages/prepare.ts';
export {
  bundledSolvers,
  loadProgram,
  maxProgramBytes,
  maxProgramFiles,
  programFromFiles,
} from './languages/program.ts';
export { Refusal } from './languages/refusal.ts';
export {
  builtInLanguages,
  changeLanguage,
  directLanguages,
  forgetLanguage,
  languageChanges,
  languageTable,
} from './languages/table.ts';
export { findTool, findToolchain, ownNode } from './languages/tools.ts';
export { play } from './play.ts';
export { bestOf } from './repeat.ts';
export type { Runnable } from './runnable.ts';
export { type PairEnding, type ProcessSpec, specOf } from './runner.ts';
export { describeEnding, faultOf } from './verdict.ts';
