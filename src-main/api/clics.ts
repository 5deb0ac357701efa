import { join, parse } from 'node:path';
import { exportContest, importContest } from '../clics/index.ts';
import { unusedPath } from '../contest/index.ts';
import { api } from './base.ts';
import { closeIfDeleted, contestOf } from './open-contests.ts';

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
