import { bestRunBeside, runById, runList, submissionDetail } from '../contest/index.ts';
import { api } from './base.ts';
import { contestOf } from './open-contests.ts';

const { contestRuns: route } = api;

export const contestRunsRouter = {
  list: route.list.handler((call) => runList(contestOf(call), call.input)),
  get: route.get.handler((call) => runById(contestOf(call), call.input.run)),
  best: route.best.handler((call) => bestRunBeside(contestOf(call), call.input.run)),
  worst: route.worst.handler((call) => {
    const { worstRun } = submissionDetail(contestOf(call), call.input.submission);
    return worstRun === null ? null : runById(contestOf(call), worstRun);
  }),
};
