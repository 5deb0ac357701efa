import { setTimeout as sleep } from 'node:timers/promises';
import type { Verification } from '../../src-shared/contract/packages.ts';
import { statementSchema } from '../../src-shared/statement.ts';
import { MemoryBlobs } from '../platform/index.ts';
import { getJson, holdsPackage } from '../problems/index.ts';
import { api, toApiError } from './base.ts';

const reportEveryMs = 150;

export const packagesRouter = {
  recognise: api.packages.recognise.handler(({ input }) => holdsPackage(input.path)),
  statement: api.packages.statement.handler(async ({ input, signal }) => {
    const { readPackage } = await import('../problems/packages/read.ts');
    const blobs = new MemoryBlobs();
    const { manifest } = await readPackage(input.path, blobs, signal);
    return statementSchema.parse(getJson(manifest.statement, blobs));
  }),
  verify: api.packages.verify.handler(async function* ({ input, context, signal }) {
    const { verify } = await import('../verify/verify.ts');
    const unsent: Verification[] = [];
    const finished = verify(input.path, context.executor, { signal, onChange: (report) => (unsent[0] = report) });
    try {
      while (!(await Promise.race([finished, sleep(reportEveryMs)]))) yield* structuredClone(unsent.splice(0));
      yield await finished;
    } catch (error) {
      throw toApiError(error);
    }
  }),
  replay: api.packages.replay.handler(async ({ input, context, signal }) => {
    const { replayExample } = await import('../verify/replay.ts');
    return replayExample(input, context.executor, signal);
  }),
  create: api.packages.create.handler(async ({ input }) => {
    const { createPackage } = await import('../problems/packages/author.ts');
    await createPackage(input.path, input);
  }),
};
