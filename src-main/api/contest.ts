import {
  createContest,
  createDemo,
  newDemoPath,
  sourceOf,
  standingsOf,
  statementOf,
  submissionDetail,
  submissionList,
  submissionSummary,
  submit,
} from '../contest/index.ts';
import { api, streamed } from './base.ts';
import { closeContest, closeIfDeleted, contestOf, databaseOf, hostedOf, overviewOf } from './open-contests.ts';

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
