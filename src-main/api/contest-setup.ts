import * as contests from '../contest/index.ts';
import { backUp, contestPath, listBackups } from '../store/index.ts';
import { api, closeIfLost, contestOf, databaseOf, hostedOf, overviewOf } from './base.ts';

export const contestSetupRouter = {
  update: api.contestSetup.update.handler((call) => {
    contests.updateSettings(databaseOf(call), call.input);
    return overviewOf(call);
  }),
  clock: api.contestSetup.clock.handler((call) => {
    contests.changeClock(databaseOf(call), call.input.change, call.input.force);
    return overviewOf(call);
  }),
  addProblem: api.contestSetup.addProblem.handler(async (call) => {
    const problem = await contests.prepareProblem(call.input, call.context.executor);
    contests.addProblem(databaseOf(call), problem);
    return overviewOf(call);
  }),
  updateProblem: api.contestSetup.updateProblem.handler((call) => {
    contests.updateProblem(databaseOf(call), call.input.problem, call.input);
    return overviewOf(call);
  }),
  removeProblem: api.contestSetup.removeProblem.handler((call) => {
    contests.removeProblem(databaseOf(call), call.input.problem);
    return overviewOf(call);
  }),
  addSolver: api.contestSetup.addSolver.handler((call) => {
    contests.addSolver(databaseOf(call), call.input.solver);
    return overviewOf(call);
  }),
  estimate: api.contestSetup.estimate.handler(({ input, context, signal }) =>
    contests.estimateProblem(input, context.executor, signal),
  ),
  backups: api.contestSetup.backups.handler(({ input }) => listBackups(contestPath(input.file))),
  backUp: api.contestSetup.backUp.handler((call) => backUp(contestOf(call).file, 'manual')),
  restore: api.contestSetup.restore.handler(async ({ input }) => {
    if (input.to !== undefined) await closeIfLost(input.to);
    return { file: contests.restoreBackup(input.file, input.backup, input.to) };
  }),
};

export const contestTeamsRouter = {
  add: api.contestTeams.add.handler((call) => contests.addTeam(databaseOf(call), call.input)),
  update: api.contestTeams.update.handler((call) => contests.updateTeam(databaseOf(call), call.input.team, call.input)),
  remove: api.contestTeams.remove.handler((call) => contests.removeTeam(databaseOf(call), call.input.team)),
  previewRoster: api.contestTeams.previewRoster.handler((call) => contests.previewRoster(databaseOf(call), call.input)),
  importRoster: api.contestTeams.importRoster.handler((call) => contests.importRoster(databaseOf(call), call.input)),
  previewCollection: api.contestTeams.previewCollection.handler((call) =>
    contests.collect(databaseOf(call), call.input, { preview: true, signal: call.signal }),
  ),
  collect: api.contestTeams.collect.handler((call) =>
    contests.collect(databaseOf(call), call.input, { signal: call.signal }),
  ),
  collecting: api.contestTeams.collecting.handler((call) =>
    contests.collecting(databaseOf(call), call.input, { signal: call.signal }),
  ),
  watchFolder: api.contestTeams.watchFolder.handler((call) => hostedOf(call).watch(call.input.collection)),
  watchedFolder: api.contestTeams.watchedFolder.handler((call) => hostedOf(call).folder),
};
