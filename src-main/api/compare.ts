import { cacheLimitMb, compare, exporters, openCache } from '../compare/index.ts';
import { BuildHistory } from '../store/index.ts';
import { api, toApiError } from './base.ts';

export const compareRouter = {
  run: api.compare.run.handler(async function* ({ input, context, signal }) {
    try {
      yield* compare(input, context.executor, signal ?? new AbortController().signal);
    } catch (error) {
      throw toApiError(error);
    }
  }),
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
  cache: {
    usage: api.compare.cache.usage.handler(() => {
      using cache = openCache();
      return { ...cache.usage(), limitMb: cacheLimitMb.read() };
    }),
    setLimit: api.compare.cache.setLimit.handler(({ input }) => {
      cacheLimitMb.write(input.limitMb);
      using cache = openCache();
      cache.trim();
    }),
    clear: api.compare.cache.clear.handler(() => {
      using cache = openCache();
      cache.trim(0);
    }),
  },
};
