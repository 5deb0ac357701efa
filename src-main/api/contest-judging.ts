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
import { contestOf, databaseOf, hostedOf } from './open-contests.ts';

export const contestJudgingRouter = {
  pause: api.contestJudging.pause.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    pauseQueue(contest.database, true);
    return scheduler.state();
  }),
  resume: api.contestJudging.resume.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    pauseQueue(contest.database, false);
    scheduler.allow();
    return scheduler.state();
  }),
  cancel: api.contestJudging.cancel.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    cancelJudging(contest.database, call.input.submission);
    return scheduler.state();
  }),
  rejudge: api.contestJudging.rejudge.handler((call) => startRejudge(databaseOf(call), call.input)),
  finalTest: api.contestJudging.finalTest.handler((call) => startFinalTest(databaseOf(call), call.input.seed)),
  rejudges: api.contestJudging.rejudges.handler((call) => readRejudges(databaseOf(call))),
  preview: api.contestJudging.preview.handler((call) => previewRejudge(contestOf(call), call.input.id)),
  apply: api.contestJudging.apply.handler((call) => applyRejudge(databaseOf(call), call.input.id)),
  drop: api.contestJudging.drop.handler((call) => dropRejudge(databaseOf(call), call.input.id)),
  override: api.contestJudging.override.handler((call) => overrideResult(databaseOf(call), call.input)),
  ignore: api.contestJudging.ignore.handler((call) => ignoreSubmission(databaseOf(call), call.input)),
  audit: api.contestJudging.audit.handler((call) => readAudit(databaseOf(call), call.input.offset, call.input.limit)),
};
