export { restoreBackup, unusedPath } from './backups.ts';
export { changesOf } from './changes.ts';
export { collect } from './collect/collect.ts';
export { FolderWatch } from './collect/watch.ts';
export { Contest } from './contest.ts';
export { findProblem, findTeam } from './find.ts';
export { cancelJudging, pauseQueue } from './judging/queue.ts';
export { previewRejudge } from './judging/rejudge-preview.ts';
export { applyRejudge, dropRejudge, startFinalTest, startRejudge } from './judging/rejudge.ts';
export { Scheduler } from './judging/scheduler.ts';
export { orderTrial, TrialRunner } from './judging/trials.ts';
export { Ledger } from './ledger.ts';
export { overview } from './overview.ts';
export { ceremonyOf, finestRun } from './results/ceremony.ts';
export { renderResults, saveResults } from './results/results.ts';
export { historyOf, standingsOf, statisticsOf } from './results/standings.ts';
export { writeTakeHomePages } from './results/take-home.ts';
export { decodeTable } from './roster/encoding.ts';
export { readIcpcTable } from './roster/icpc-table.ts';
export { importRoster, previewRoster } from './roster/roster.ts';
export { changeClock, phaseNames } from './setup/clock.ts';
export { createContest, createDemo, writeContest } from './setup/create.ts';
export { estimateProblem } from './setup/estimate.ts';
export {
  addProblem,
  prepareProblem,
  removeProblem,
  reopenProblem,
  statementOf,
  updateProblem,
} from './setup/problems.ts';
export { updateSettings } from './setup/settings.ts';
export { addSolver } from './setup/solvers.ts';
export { addTeam, maxNameLength, oneLine, removeTeam, updateTeam } from './setup/teams.ts';
export { ignoreSubmission, overrideResult } from './submissions/rulings.ts';
export { bestRunBeside, replayOf, runById, runList } from './submissions/runs.ts';
export { sourceOf, submissionDetail, submissionList, submissionSummary } from './submissions/submissions.ts';
export { addSubmission, fingerprintOf, languageRefusal, submit } from './submissions/submit.ts';
