import {
  addTeam,
  collect,
  FolderWatch,
  importRoster,
  previewRoster,
  removeTeam,
  updateTeam,
} from '../contest/index.ts';
import { api } from './base.ts';
import { databaseOf, openContestAt } from './open-contests.ts';

const { contestTeams: route } = api;

export const contestTeamsRouter = {
  add: route.add.handler((call) => addTeam(databaseOf(call), call.input)),
  update: route.update.handler((call) => updateTeam(databaseOf(call), call.input.team, call.input)),
  remove: route.remove.handler((call) => removeTeam(databaseOf(call), call.input.team)),
  previewRoster: route.previewRoster.handler((call) => previewRoster(databaseOf(call), call.input)),
  importRoster: route.importRoster.handler((call) => importRoster(databaseOf(call), call.input)),
  previewCollection: route.previewCollection.handler((call) =>
    collect(databaseOf(call), call.input, { preview: true }),
  ),
  collect: route.collect.handler((call) => collect(databaseOf(call), call.input)),
  watchFolder: route.watchFolder.handler(async ({ input, context }) => {
    const open = openContestAt(input.file, context);
    const earlier = open.folder;
    open.folder = input.collection ? new FolderWatch(open.contest, input.collection) : undefined;
    open.contest.announce(['folder']);
    await earlier?.stop();
  }),
  watchedFolder: route.watchedFolder.handler(
    ({ input, context }) => openContestAt(input.file, context).folder?.state ?? null,
  ),
};
