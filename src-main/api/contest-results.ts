import { join, parse } from 'node:path';
import { exportContest, importContest } from '../clics/index.ts';
import {
  bestRunBeside,
  historyOf,
  renderResults,
  runById,
  runList,
  saveResults,
  statisticsOf,
  submissionDetail,
  unusedPath,
  writeTakeHomePages,
} from '../contest/index.ts';
import { api, closeIfDeleted, contestOf } from './base.ts';

export const contestResultsRouter = {
  history: api.contestResults.history.handler((call) => historyOf(contestOf(call), call.input)),
  statistics: api.contestResults.statistics.handler((call) => statisticsOf(contestOf(call), call.input)),
  render: api.contestResults.render.handler((call) => renderResults(contestOf(call), call.input.format, call.input)),
  save: api.contestResults.save.handler((call) =>
    saveResults(contestOf(call), call.input.path, call.input.format, call.input),
  ),
  takeHome: api.contestResults.takeHome.handler((call) =>
    writeTakeHomePages(contestOf(call), call.input.folder, call.input.team),
  ),
};

export const contestRunsRouter = {
  list: api.contestRuns.list.handler((call) => runList(contestOf(call), call.input)),
  get: api.contestRuns.get.handler((call) => runById(contestOf(call), call.input.run)),
  best: api.contestRuns.best.handler((call) => bestRunBeside(contestOf(call), call.input.run)),
  worst: api.contestRuns.worst.handler((call) => {
    const { worstRun } = submissionDetail(contestOf(call), call.input.submission);
    return worstRun === null ? null : runById(contestOf(call), worstRun);
  }),
};

export const clicsRouter = {
  import: api.clics.import.handler(async ({ input: { file, source }, signal }) => {
    await closeIfDeleted(file);
    return importContest(file, source, signal);
  }),
  export: api.clics.export.handler((call) => {
    const { file, parent } = call.input;
    return exportContest(contestOf(call), unusedPath(join(parent, `${parse(file).name}-clics`)), call.signal);
  }),
};
