import {
  cacheUsage,
  clearCache,
  compare,
  exporters,
  setCacheLimit,
  compareVersions,
  historyOf,
  historyPlaces,
  noteVersion,
  removeVersions,
  saveSource,
} from '../compare/index.ts';
import { BuildHistory } from '../store/index.ts';
import { api, streamed } from './base.ts';

export const compareRouter = {
  run: api.compare.run.handler(({ input, context, signal }) =>
    streamed(compare(input, context.executor, signal ?? new AbortController().signal)),
  ),
  export: api.compare.export.handler(({ input }) => exporters[input.format](input.report)),
  builds: {
    list: api.compare.builds.list.handler(() => {
      using history = new BuildHistory();
      return history.list();
    }),
    change: api.compare.builds.change.handler(({ input }) => {
      using history = new BuildHistory();
      history.change(input.build, input);
    }),
    remove: api.compare.builds.remove.handler(({ input }) => {
      using history = new BuildHistory();
      history.remove(input.build);
    }),
  },
  history: {
    places: api.compare.history.places.handler(historyPlaces),
    rank: api.compare.history.rank.handler(({ input }) => historyOf(input.problem, input)),
    compare: api.compare.history.compare.handler(({ input }) => compareVersions(input.a, input.b)),
    note: api.compare.history.note.handler(({ input }) => noteVersion(input.version, input.note)),
    saveSource: api.compare.history.saveSource.handler(({ input }) => saveSource(input.version, input.folder)),
    remove: api.compare.history.remove.handler(({ input }) => void removeVersions([input.version])),
  },
  cache: {
    usage: api.compare.cache.usage.handler(cacheUsage),
    setLimit: api.compare.cache.setLimit.handler(({ input }) => setCacheLimit(input.limitMb)),
    clear: api.compare.cache.clear.handler(clearCache),
  },
};
