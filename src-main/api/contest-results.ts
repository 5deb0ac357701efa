import { historyOf, renderResults, saveResults, statisticsOf, writeTakeHomePages } from '../contest/index.ts';
import { api } from './base.ts';
import { contestOf } from './open-contests.ts';

const { contestResults: route } = api;

export const contestResultsRouter = {
  history: route.history.handler((call) => historyOf(contestOf(call), call.input)),
  statistics: route.statistics.handler((call) => statisticsOf(contestOf(call), call.input)),
  render: route.render.handler((call) => renderResults(contestOf(call), call.input.format, call.input)),
  save: route.save.handler((call) => saveResults(contestOf(call), call.input.path, call.input.format, call.input)),
  takeHome: route.takeHome.handler((call) => writeTakeHomePages(contestOf(call), call.input.folder, call.input.team)),
};
