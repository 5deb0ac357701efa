import { join } from 'node:path';
import {
  changesOf,
  createContest,
  createDemo,
  sourceOf,
  standingsOf,
  statementOf,
  submissionDetail,
  submissionList,
  submissionSummary,
  submit,
  unusedPath,
} from '../contest/index.ts';
import { homeFolder } from '../platform/index.ts';
import { api, toApiError } from './base.ts';
import { closeContest, closeIfDeleted, contestOf, databaseOf, openContestAt, overviewOf } from './open-contests.ts';
import { resumeSite } from './site-host.ts';

const { contest: route } = api;

export const contestRouter = {
  create: route.create.handler(async ({ input: { file, ...contest }, context }) => {
    await closeIfDeleted(file);
    const { path } = await createContest(file, contest, context.executor);
    return overviewOf({ input: { file: path }, context });
  }),
  open: route.open.handler(async (call) => {
    await closeIfDeleted(call.input.file);
    await resumeSite(call);
    return overviewOf(call);
  }),
  close: route.close.handler(({ input }) => closeContest(input.file)),
  demo: route.demo.handler(async ({ context }) => {
    // Never in place of an earlier one, which may hold the user's own programs.
    const file = unusedPath(join(homeFolder('demos'), 'Demo.tiltyard'));
    await closeIfDeleted(file);
    return overviewOf({ input: { file: createDemo(file) }, context });
  }),
  overview: route.overview.handler(overviewOf),
  watch: route.watch.handler(async function* ({ input, context, signal }) {
    try {
      const open = openContestAt(input.file, context);
      const { contest, judge, closing } = open;
      const until = AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]);
      for await (const changed of changesOf(contest, until)) {
        yield { changed, queue: judge.state(), serving: open.hosting?.isOpen ?? false };
      }
    } catch (error) {
      throw toApiError(error);
    }
  }),
  statement: route.statement.handler((call) => statementOf(databaseOf(call), call.input.problem)),
  standings: route.standings.handler((call) => standingsOf(contestOf(call), call.input)),
  submit: route.submit.handler((call) => submissionSummary(contestOf(call), submit(databaseOf(call), call.input))),
  submissions: route.submissions.handler((call) => submissionList(contestOf(call), call.input)),
  submission: route.submission.handler((call) =>
    submissionDetail(contestOf(call), call.input.id, call.input.judgement),
  ),
  source: route.source.handler((call) => sourceOf(contestOf(call), call.input.id)),
};
