import { keptTunings, removeTuning, tune } from '../compare/index.ts';
import { api, streamed } from './base.ts';

export const tuneRouter = {
  run: api.tune.run.handler(({ input, context, signal }) =>
    streamed(tune(input.request, context.executor, signal ?? new AbortController().signal, input.fresh)),
  ),
  list: api.tune.list.handler(keptTunings),
  remove: api.tune.remove.handler(({ input }) => removeTuning(input.key)),
};
