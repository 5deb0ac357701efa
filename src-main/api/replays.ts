import type { ReplaySource } from '../../src-shared/contract/replays.ts';
import { UserError } from '../../src-shared/errors.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { cachedReplay } from '../compare/index.ts';
import { replayOf } from '../contest/index.ts';
import { type PackedReplay, readPackedReplay } from '../platform/index.ts';
import { replayPage, runOnTest } from '../replays/index.ts';
import { api, type ApiContext } from './base.ts';
import { contestAt } from './open-contests.ts';

function packedAt(source: ReplaySource, context: ApiContext): PackedReplay {
  if (source.kind === 'file') return readPackedReplay(source.path);
  if (source.kind === 'contest') {
    return { name: `The replay of run ${source.run}`, bytes: replayOf(contestAt(source.file, context), source.run) };
  }
  return cachedReplay(source.key, source.program);
}

function headerAt(source: ReplaySource, context: ApiContext): ReplayHeader {
  const { bytes, name } = packedAt(source, context);
  return decodeReplay(bytes, name).header;
}

export const replaysRouter = {
  read: api.replays.read.handler(({ input, context }) => {
    const { name, bytes } = packedAt(input.source, context);
    return { name, file: new Blob([bytes as Uint8Array<ArrayBuffer>]) };
  }),
  page: api.replays.page.handler(
    ({ input, context }) => new Blob([replayPage(input.sources.map((source) => packedAt(source, context)))]),
  ),
  test: api.replays.test.handler(({ input, context }) => {
    const { name, text, cut } = headerAt(input.source, context).test;
    if (cut)
      throw new UserError(
        `Test ${name} is too large for a replay, which has only its start. Take it from the problem's package.`,
      );
    return new Blob([text]);
  }),
  runOnTest: api.replays.runOnTest.handler(async ({ input, context, signal }) => {
    const path = await runOnTest(headerAt(input.source, context), input, context, signal);
    return { kind: 'file' as const, path };
  }),
};
