import * as contests from '../contest/index.ts';
import { readAudit, readRejudges } from '../store/index.ts';
import { api, closeContest, closeIfLost, contestOf, databaseOf, hostedOf, overviewOf, streamed } from './base.ts';

const { contest: route } = api;

export const contestRouter = {
  create: route.create.handler(async ({ input: { file, ...contest }, context }) => {
    await closeIfLost(file);
    const { path } = await contests.createContest(file, contest, context.executor);
    return overviewOf({ input: { file: path }, context });
  }),
  open: route.open.handler(async (call) => {
    await closeIfLost(call.input.file);
    hostedOf(call).resumeWatch();
    await hostedOf(call).hosting.resume();
    return overviewOf(call);
  }),
  close: route.close.handler(({ input }) => closeContest(input.file)),
  demo: route.demo.handler(async ({ context }) => {
    const file = contests.newDemoPath();
    await closeIfLost(file);
    return overviewOf({ input: { file: contests.createDemo(file) }, context });
  }),
  overview: route.overview.handler(overviewOf),
  watch: route.watch.handler((call) => streamed(hostedOf(call).news(call.signal))),
  statement: route.statement.handler((call) => contests.statementOf(databaseOf(call), call.input.problem)),
  standings: route.standings.handler((call) => contests.standingsOf(contestOf(call), call.input)),
  submit: route.submit.handler((call) =>
    contests.submissionSummary(contestOf(call), contests.submit(databaseOf(call), call.input)),
  ),
  submissions: route.submissions.handler((call) => contests.submissionList(contestOf(call), call.input)),
  submission: route.submission.handler((call) =>
    contests.submissionDetail(contestOf(call), call.input.id, call.input.judgement),
  ),
  source: route.source.handler((call) => contests.sourceOf(contestOf(call), call.input.id)),
};

export const contestJudgingRouter = {
  pause: api.contestJudging.pause.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    contests.pauseQueue(contest.database, true);
    return scheduler.state();
  }),
  resume: api.contestJudging.resume.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    contests.pauseQueue(contest.database, false);
    scheduler.allow();
    return scheduler.state();
  }),
  retry: api.contestJudging.retry.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    scheduler.allow();
    contests.retryJudgeErrors(contest.database);
    return scheduler.state();
  }),
  cancel: api.contestJudging.cancel.handler((call) => {
    const { contest, scheduler } = hostedOf(call);
    contests.cancelJudging(contest.database, call.input.submission);
    return scheduler.state();
  }),
  rejudge: api.contestJudging.rejudge.handler((call) => contests.startRejudge(databaseOf(call), call.input)),
  finalTest: api.contestJudging.finalTest.handler((call) =>
    contests.generateFinalTest(databaseOf(call), call.input.seed),
  ),
  rejudges: api.contestJudging.rejudges.handler((call) => readRejudges(databaseOf(call))),
  preview: api.contestJudging.preview.handler((call) => contests.previewRejudge(contestOf(call), call.input.id)),
  apply: api.contestJudging.apply.handler((call) => contests.applyRejudge(databaseOf(call), call.input.id)),
  drop: api.contestJudging.drop.handler((call) => contests.dropRejudge(databaseOf(call), call.input.id)),
  override: api.contestJudging.override.handler((call) => void contests.overrideResult(databaseOf(call), call.input)),
  ignore: api.contestJudging.ignore.handler((call) => contests.ignoreSubmission(databaseOf(call), call.input)),
  audit: api.contestJudging.audit.handler((call) => readAudit(databaseOf(call), call.input.offset, call.input.limit)),
};
