// Building programs, running them within limits on this system, and saying how they ended.
export {
  type Backend,
  type Command,
  type CommandResult,
  type PairEnding,
  type ProcessSpec,
  type Runnable,
  specOf,
} from './backends/backend.ts';
export { chooseBackend, isolation } from './backends/index.ts';
export { type Ending, succeeded } from './ending.ts';
export {
  type Evaluation,
  type Job,
  jobSchema,
  type Judged,
  type ProblemRef,
  type ProgramRef,
  programRefSchema,
  Refusal,
  type TestRef,
  testRefSchema,
  thisMachine,
  unjudged,
} from './job.ts';
export { describeMachine, runsOn } from './languages/binary.ts';
export { cachedBuild } from './languages/cache.ts';
export {
  describeLanguage,
  describeProgram,
  installedLanguages,
  listLanguages,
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
export { changeLanguage, directLanguages, forgetLanguage, languageTable } from './languages/table.ts';
export { findTool, findToolchain, ownNode } from './languages/tools.ts';
export { bestOf } from './repeat.ts';
export { Seat } from './seat.ts';
export { Switchboard } from './switchboard.ts';
export { Transcript } from './transcript.ts';
export { type Circumstances, describeEnding, type Fault, faultOf, refusalsOf, sentences } from './verdict.ts';
