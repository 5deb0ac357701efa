import {
  addProblem,
  addSolver,
  changeClock,
  estimateProblem,
  prepareProblem,
  removeProblem,
  restoreBackup,
  updateProblem,
  updateSettings,
} from '../contest/index.ts';
import { backUp, contestPath, listBackups } from '../store/index.ts';
import { api } from './base.ts';
import { contestOf, databaseOf, overviewOf } from './open-contests.ts';

const { contestSetup: route } = api;

export const contestSetupRouter = {
  update: route.update.handler((call) => {
    updateSettings(databaseOf(call), call.input);
    return overviewOf(call);
  }),
  clock: route.clock.handler((call) => {
    changeClock(databaseOf(call), call.input.change);
    return overviewOf(call);
  }),
  addProblem: route.addProblem.handler(async (call) => {
    const problem = await prepareProblem(call.input, call.context.executor);
    addProblem(databaseOf(call), problem);
    return overviewOf(call);
  }),
  updateProblem: route.updateProblem.handler((call) => {
    updateProblem(databaseOf(call), call.input.problem, call.input);
    return overviewOf(call);
  }),
  removeProblem: route.removeProblem.handler((call) => {
    removeProblem(databaseOf(call), call.input.problem);
    return overviewOf(call);
  }),
  addSolver: route.addSolver.handler((call) => {
    addSolver(databaseOf(call), call.input.solver);
    return overviewOf(call);
  }),
  estimate: route.estimate.handler(({ input, context, signal }) => estimateProblem(input, context.executor, signal)),
  backups: route.backups.handler(({ input }) => listBackups(contestPath(input.file))),
  backUp: route.backUp.handler((call) => backUp(contestOf(call).file, 'manual')),
  restore: route.restore.handler(({ input }) => ({ file: restoreBackup(input.file, input.backup, input.to) })),
};
