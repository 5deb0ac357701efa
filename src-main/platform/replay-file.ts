import { constants, deflateRawSync } from 'node:zlib';
import { UserError } from '../../src-shared/errors.ts';
import { decodeReplay, encodeReplay, maxReplayBytes, type Deflate } from '../../src-shared/replay/codec.ts';
import type { Replay } from '../../src-shared/replay/replay.ts';
import { shareable } from '../../src-shared/replay/share.ts';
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

/** Without this machine's folders, which a replay from an older Tiltyard may name. One that is damaged stays so. */
export function packedForSharing(bytes: Uint8Array): Uint8Array {
  try {
    const given = decodeReplay(bytes);
    const replay = shareable(given);
    return replay === given ? bytes : packReplay(replay);
  } catch (error) {
    if (error instanceof UserError) return bytes;
    throw error;
  }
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
