import {
  applyRejudge,
  cancelJudging,
  createContest,
  createDemo,
  dropRejudge,
  ignoreSubmission,
  newDemoPath,
  overrideResult,
  pauseQueue,
  previewRejudge,
  sourceOf,
  standingsOf,
  startFinalTest,
  startRejudge,
  statementOf,
  submissionDetail,
  submissionList,
  submissionSummary,
  submit,
} from '../contest/index.ts';
import { readAudit, readRejudges } from '../store/index.ts';
import { api, closeContest, closeIfDeleted, contestOf, databaseOf, hostedOf, overviewOf, streamed } from './base.ts';

const { contest: route } = api;

export const contestRouter = {
  create: route.create.handler(async ({ input: { file, ...contest }, context }) => {
    await closeIfDeleted(file);
    const { path } = await createContest(file, contest, context.executor);
    return overviewOf({ input: { file: path }, context });
  }),
  open: route.open.handler(async (call) => {
    await closeIfDeleted(call.input.file);
    await hostedOf(call).hosting.resume();
    return overviewOf(call);
  }),
  close: route.close.handler(({ input }) => closeContest(input.file)),
  demo: route.demo.handler(async ({ context }) => {
    const file = newDemoPath();
    await closeIfDeleted(file);
    return overviewOf({ input: { file: createDemo(file) }, context });
  }),
  overview: route.overview.handler(overviewOf),
  watch: route.watch.handler((call) => streamed(hostedOf(call).news(call.signal))),
  statement: route.statement.handler((call) => statementOf(databaseOf(call), call.input.problem)),
  standings: route.standings.handler((call) => standingsOf(contestOf(call), call.input)),
  submit: route.submit.handler((call) => submissionSummary(contestOf(call), submit(databaseOf(call), call.input))),
  submissions: route.submissions.handler((call) => submissionList(contestOf(call), call.input)),
  submission: route.submission.handler((call) =>
    submissionDetail(contestOf(call), call.input.id, call.input.judgement),
  ),
  source: route.source.handler((call) => sourceOf(contestOf(call), call.input.id)),
};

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
