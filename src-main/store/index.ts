// SQLite and its migrations. No other room has SQL.
export { audit, readAudit } from './audit.ts';
export { backUp, backupFolder, listBackups } from './backups.ts';
export { StagedBlobs, StoredBlobs } from './blobs.ts';
export { BuildHistory } from './build-history.ts';
export { Database } from './database.ts';
export { contestPath, createDatabase, expectNoFile, openDatabase, placeNewFile } from './file.ts';
export {
  claimedJudgements,
  closeRejudge,
  type Finding,
  finishJudgement,
  insertRejudge,
  type JudgementRow,
  judgementsOf,
  readJudgement,
  readRejudges,
  recordJudgement,
  rejudged,
  type SetupChanges,
  setupChangesOf,
} from './judgements.ts';
export {
  deleteProblem,
  readProblems,
  readSetup,
  type Setup,
  type StoredProblem,
  storeSetup,
  writeProblem,
} from './problems.ts';
export {
  cancelWaiting,
  claimNext,
  countAhead,
  countRunsLeft,
  countWaiting,
  enqueue,
  type JudgeRow,
  markAlive,
  nextInQueue,
  readJudges,
  removeJudge,
} from './queue.ts';
export { demoteReplays, readReplay, replayBytes, shrinkFile, trimReplays, valueReplays } from './replays.ts';
export { RunCache } from './run-cache.ts';
export { bestRun, countRuns, insertRun, lastRunId, listRuns, readRun, runsOf, type StoredRun } from './runs.ts';
export {
  type Identity,
  isPaused,
  readIdentity,
  readSettings,
  readValue,
  setPaused,
  writeIdentity,
  writeSettings,
  writeValue,
} from './settings.ts';
export {
  activeTeams,
  allMessages,
  deleteSession,
  insertMessage,
  insertSession,
  messagesFor,
  readCodes,
  teamOfSession,
  teamWithCode,
  usageOf,
  waitingInOrder,
  writeAnswer,
  writeCode,
} from './site.ts';
export {
  countSubmissions,
  hasProgram,
  insertSubmission,
  listSubmissions,
  previousSubmission,
  readProgram,
  readRejudgedResults,
  readResultOfJudgement,
  readResults,
  readSubmission,
  type ResultRow,
  type SubmissionRow,
  submissionWithToken,
  twinsOf,
  updateSubmission,
} from './submissions.ts';
export {
  deleteTeam,
  freeId,
  nameKey,
  readGroups,
  readTeams,
  teamById,
  teamsByName,
  writeGroup,
  writeTeam,
} from './teams.ts';
export {
  claimTrial,
  finishTrial,
  insertTrial,
  readTrialOrder,
  readTrialReplay,
  type TrialOrder,
  trialsOf,
  trialWithToken,
  waitingTrials,
} from './trials.ts';
