import { makeChange, previewChange, uncounted } from '../contest/index.ts';
import { readLog } from '../store/index.ts';
import { api, databaseOf, overviewOf } from './base.ts';

const { contestChanges: route } = api;

export const contestChangesRouter = {
  preview: route.preview.handler((call) => previewChange(databaseOf(call), call.input.change)),
  make: route.make.handler((call) => {
    makeChange(databaseOf(call), call.input.change, call.input.force);
    return overviewOf(call);
  }),
  log: route.log.handler((call) => readLog(databaseOf(call), call.input.offset, call.input.limit)),
  uncounted: route.uncounted.handler((call) => uncounted(databaseOf(call))),
};
