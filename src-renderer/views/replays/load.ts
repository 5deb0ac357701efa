import { markRaw } from 'vue';
import { replaySourceSchema, type ReplaySource } from '../../../src-shared/contract/replays.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { expectSameTest, type Replay } from '../../../src-shared/replay/replay.ts';
import { api } from '../../api.ts';

export interface LoadedReplay {
  source: ReplaySource;
  file: Blob;
  replay: Replay;
}

function parseSource(query: unknown): ReplaySource {
  try {
    return replaySourceSchema.parse(JSON.parse(String(query)));
  } catch {
    throw new UserError('This link does not lead to a replay. Open one with File › Open, or from a contest.');
  }
}

async function loadReplay(source: ReplaySource, signal: AbortSignal): Promise<LoadedReplay> {
  const { name, file } = await api.replays.read({ source }, { signal });
  const replay = markRaw(decodeReplay(new Uint8Array(await file.arrayBuffer()), name));
  if (source.kind === 'contest') {
    const run = await api.contestRuns.get({ file: source.file, run: source.run }, { signal });
    if (run.teamName !== run.program) replay.header.program = `${run.teamName} · ${run.program}`;
  }
  return { source, file, replay };
}

/** The replays that a route's `source` and `other` name. */
export async function loadReplays(source: unknown, other: unknown, signal: AbortSignal): Promise<LoadedReplay[]> {
  const sources = (other ? [source, other] : [source]).map(parseSource);
  const loaded = await Promise.all(sources.map((each) => loadReplay(each, signal)));
  expectSameTest(loaded.map(({ replay }) => replay.header));
  return loaded;
}
