import type { ReplaySource } from '../../src-shared/contract/replays.ts';
import { UserError } from '../../src-shared/errors.ts';
import { readPackedReplay, type PackedReplay } from '../platform/replay-file.ts';
import { replayPage } from '../platform/replay-page.ts';
import { api } from './base.ts';

function packedAt(source: ReplaySource): PackedReplay {
  if (source.kind === 'file') return readPackedReplay(source.path);
  throw new UserError('This replay is no longer kept. Judge the run again.');
}

export const replaysRouter = {
  read: api.replays.read.handler(({ input }) => {
    const { name, bytes } = packedAt(input.source);
    return { name, file: new Blob([bytes as Uint8Array<ArrayBuffer>]) };
  }),
  page: api.replays.page.handler(({ input }) => new Blob([replayPage(input.sources.map(packedAt))])),
};
