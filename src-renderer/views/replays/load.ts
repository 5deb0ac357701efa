import { markRaw } from 'vue';
import type { ListedRun } from '../../../src-shared/contract/contest-runs.ts';
import { replaySourceSchema, type ReplaySource } from '../../../src-shared/contract/replays.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { expectSameTest, type Replay } from '../../../src-shared/replay/replay.ts';
import { api } from '../../api.ts';

export interface LoadedReplay {
  source: ReplaySource;
  file: Blob;
  replay: Replay;
  inContest?: { file: string; run: ListedRun };
}

function parseSource(query: unknown): ReplaySource {
  try {
    return replaySourceSchema.parse(JSON.parse(String(query)));
  } catch {
    throw new UserError('This link does not lead to a replay. Open one with File › Open, or from a contest.');
  }
}

export async function loadReplay(source: ReplaySource, signal: AbortSignal): Promise<LoadedReplay> {
  const { name, file } = await api.replays.read({ source }, { signal });
  const replay = markRaw(decodeReplay(new Uint8Array(await file.arrayBuffer()), name));
  if (source.kind !== 'contest') return { source, file, replay };
  const run = await api.contestRuns.get({ file: source.file, run: source.run }, { signal });
  return { source, file, replay, inContest: { file: source.file, run } };
}

/** What a route's `source` and `other` name. */
export const sourcesOf = (source: unknown, other: unknown): ReplaySource[] =>
  (other ? [source, other] : [source]).map(parseSource);

export async function loadReplays(sources: ReplaySource[], signal: AbortSignal): Promise<LoadedReplay[]> {
  const loaded = await Promise.all(sources.map((each) => loadReplay(each, signal)));
  expectSameTest(loaded.map(({ replay }) => replay.header));
  return loaded;
}
