import { constants, deflateRawSync } from 'node:zlib';
import { decodeReplay, encodeReplay, maxReplayBytes, type Deflate } from '../../src-shared/replay/codec.ts';
import type { Replay } from '../../src-shared/replay/replay.ts';
import { readUserFile } from './files.ts';

// zlib is several times faster than the codec's own deflate, and packing a replay is part of every run.
const deflate: Deflate = (bytes, noisy) =>
  deflateRawSync(bytes, {
    level: 5,
    strategy: noisy ? constants.Z_RLE : constants.Z_DEFAULT_STRATEGY,
    // Setting up zlib's tables would be most of the cost of a short run.
    ...(bytes.length < 512 && { windowBits: 9, memLevel: 2, chunkSize: 1024 }),
  });

export function packReplay(replay: Replay): Uint8Array {
  return encodeReplay(replay, deflate);
}

export interface PackedReplay {
  /** What to call it if it cannot be read. */
  name: string;
  bytes: Uint8Array;
}

export function readPackedReplay(path: string): PackedReplay {
  return { name: path, bytes: readUserFile(path, maxReplayBytes) };
}

export function readReplayFile(path: string): Replay {
  return decodeReplay(readPackedReplay(path).bytes, path);
}
