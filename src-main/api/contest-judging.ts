import {
  applyRejudge,
  cancelJudging,
  dropRejudge,
  ignoreSubmission,
  overrideResult,
  pauseQueue,
  previewRejudge,
  startFinalTest,
  startRejudge,
} from '../contest/index.ts';
import { readAudit, readRejudges } from '../store/index.ts';
import { api } from './base.ts';
import { contestOf, databaseOf, openContestAt } from './open-contests.ts';

const { contestJudging: route } = api;

export const contestJudgingRouter = {
  pause: route.pause.handler(({ input, context }) => {
    const { contest, judge } = openContestAt(input.file, context);
    pauseQueue(contest.database, true);
    return judge.state();
  }),
  resume: route.resume.handler(({ input, context }) => {
    const { contest, judge } = openContestAt(input.file, context);
    pauseQueue(contest.database, false);
    judge.allow();
    return judge.state();
  }),
  cancel: route.cancel.handler(({ input, context }) => {
    const { contest, judge } = openContestAt(input.file, context);
    cancelJudging(contest.database, input.submission);
    return judge.state();
  }),
  rejudge: route.rejudge.handler((call) => startRejudge(databaseOf(call), call.input)),
  finalTest: route.finalTest.handler((call) => startFinalTest(databaseOf(call), call.input.seed)),
  rejudges: route.rejudges.handler((call) => readRejudges(databaseOf(call))),
  preview: route.preview.handler((call) => previewRejudge(contestOf(call), call.input.id)),
  apply: route.apply.handler((call) => applyRejudge(databaseOf(call), call.input.id)),
  drop: route.drop.handler((call) => dropRejudge(databaseOf(call), call.input.id)),
  override: route.override.handler((call) => overrideResult(databaseOf(call), call.input)),
  ignore: route.ignore.handler((call) => ignoreSubmission(databaseOf(call), call.input)),
  audit: route.audit.handler((call) => readAudit(databaseOf(call), call.input.offset, call.input.limit)),
};
