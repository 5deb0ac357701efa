import {
  addProblem,
  addSolver,
  addTeam,
  changeClock,
  collect,
  estimateProblem,
  importRoster,
  prepareProblem,
  previewRoster,
  removeProblem,
  removeTeam,
  restoreBackup,
  updateProblem,
  updateSettings,
  updateTeam,
} from '../contest/index.ts';
import { backUp, contestPath, listBackups } from '../store/index.ts';
import { api, contestOf, databaseOf, hostedOf, overviewOf } from './base.ts';

export const contestSetupRouter = {
  update: api.contestSetup.update.handler((call) => {
    updateSettings(databaseOf(call), call.input);
    return overviewOf(call);
  }),
  clock: api.contestSetup.clock.handler((call) => {
    changeClock(databaseOf(call), call.input.change);
    return overviewOf(call);
  }),
  addProblem: api.contestSetup.addProblem.handler(async (call) => {
    const problem = await prepareProblem(call.input, call.context.executor);
    addProblem(databaseOf(call), problem);
    return overviewOf(call);
  }),
  updateProblem: api.contestSetup.updateProblem.handler((call) => {
    updateProblem(databaseOf(call), call.input.problem, call.input);
    return overviewOf(call);
  }),
  removeProblem: api.contestSetup.removeProblem.handler((call) => {
    removeProblem(databaseOf(call), call.input.problem);
    return overviewOf(call);
  }),
  addSolver: api.contestSetup.addSolver.handler((call) => {
    addSolver(databaseOf(call), call.input.solver);
    return overviewOf(call);
  }),
  estimate: api.contestSetup.estimate.handler(({ input, context, signal }) =>
    estimateProblem(input, context.executor, signal),
  ),
  backups: api.contestSetup.backups.handler(({ input }) => listBackups(contestPath(input.file))),
  backUp: api.contestSetup.backUp.handler((call) => backUp(contestOf(call).file, 'manual')),
  restore: api.contestSetup.restore.handler(({ input }) => ({
    file: restoreBackup(input.file, input.backup, input.to),
  })),
};

export const contestTeamsRouter = {
  add: api.contestTeams.add.handler((call) => addTeam(databaseOf(call), call.input)),
  update: api.contestTeams.update.handler((call) => updateTeam(databaseOf(call), call.input.team, call.input)),
  remove: api.contestTeams.remove.handler((call) => removeTeam(databaseOf(call), call.input.team)),
  previewRoster: api.contestTeams.previewRoster.handler((call) => previewRoster(databaseOf(call), call.input)),
  importRoster: api.contestTeams.importRoster.handler((call) => importRoster(databaseOf(call), call.input)),
  previewCollection: api.contestTeams.previewCollection.handler((call) =>
    collect(databaseOf(call), call.input, { preview: true }),
  ),
  collect: api.contestTeams.collect.handler((call) => collect(databaseOf(call), call.input)),
  watchFolder: api.contestTeams.watchFolder.handler((call) => hostedOf(call).watch(call.input.collection)),
  watchedFolder: api.contestTeams.watchedFolder.handler((call) => hostedOf(call).folder),
};
