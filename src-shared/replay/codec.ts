import { deflateSync, inflateSync } from 'fflate';
import { UserError } from '../errors.ts';
import { formatBytes } from '../format.ts';
import { ByteReader, ByteWriter } from './bytes.ts';
import { readColumns, writeColumns } from './columns.ts';
import { Entry, maxDialogueBytes, replayHeaderSchema, type Replay } from './replay.ts';

export const replayFormatVersion = 1;
export const maxReplayBytes = maxDialogueBytes;
const maxUnpackedBytes = 2 * maxDialogueBytes;

// The magic is followed by three 32-bit numbers: the version, the length of the body, and the body's checksum.
const magic = new TextEncoder().encode('TILTYARD');
const [versionAt, lengthAt, checksumAt, bodyAt] = [8, 12, 16, 20];

/** Raw deflate. `noisy` data has runs at most, so a search for longer matches would only cost time. */
export type Deflate = (bytes: Uint8Array, noisy: boolean) => Uint8Array;

/** Adler-32. */
function checksum(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= 65521, high %= 65521) {
    for (const end = Math.min(at + 2048, bytes.length); at < end; at++) high += low += bytes[at];
  }
  return high * 65536 + low;
}

export function encodeReplay(
  { header, dialogue }: Replay,
  deflate: Deflate = (bytes) => deflateSync(bytes),
): Uint8Array {
  const [patterned, noisy] = [new ByteWriter(), new ByteWriter()];
  patterned.block(new TextEncoder().encode(JSON.stringify(header)));
  writeColumns(dialogue, patterned, noisy);

  const out = new ByteWriter();
  out.append(magic);
  out.append(new Uint8Array(bodyAt - magic.length));
  for (const stream of [patterned, noisy]) {
    out.varint(stream.length);
    out.block(deflate(stream.written(), stream === noisy));
  }
  const file = out.written().slice();
  const view = new DataView(file.buffer);
  view.setUint32(versionAt, replayFormatVersion, true);
  view.setUint32(lengthAt, file.length - bodyAt, true);
  view.setUint32(checksumAt, checksum(file.subarray(bodyAt)), true);
  return file;
}

function readBody(body: ByteReader, oversized: UserError): Replay {
  const [patterned, noisy] = [0, 1].map(() => {
    const length = body.varint();
    if (length > maxUnpackedBytes) throw oversized;
    return new ByteReader(inflateSync(body.block(), { out: new Uint8Array(length) }));
  });
  const header = replayHeaderSchema.parse(JSON.parse(new TextDecoder().decode(patterned.block())));
  const dialogue = readColumns(patterned, noisy);
  for (let index = 0; index < dialogue.count; index++) {
    if (dialogue.agents[index] >= header.agents || dialogue.kinds[index] > Entry.note)
      throw new RangeError('a stray entry');
  }
  return { header, dialogue };
}

/** Throws a UserError that begins with `name` and says what is wrong with the file. */
export function decodeReplay(file: Uint8Array, name = 'This file'): Replay {
  const refusal = (cause: string): UserError => new UserError(`${name} ${cause}`);
  const oversized = refusal(`is too large: a replay may hold ${formatBytes(maxReplayBytes)} at most.`);
  const damaged = refusal('is damaged. Copy it again from where it came from, or judge the run again.');
  const cutOff = refusal('is cut off: its end is missing. Copy or download it again.');

  if (file.length === 0) throw refusal('is empty. Copy or download the replay again.');
  if (!file.subarray(0, magic.length).every((byte, index) => byte === magic[index])) {
    throw refusal('is not a Tiltyard replay. Choose a .replay file that Tiltyard saved.');
  }
  if (file.length < bodyAt) throw cutOff;
  const view = new DataView(file.buffer, file.byteOffset);
  const version = view.getUint32(versionAt, true);
  if (version > replayFormatVersion)
    throw refusal(`is from a newer Tiltyard (replay format ${version}). Update this one.`);
  if (file.length > maxReplayBytes) throw oversized;
  const body = file.subarray(bodyAt);
  if (body.length < view.getUint32(lengthAt, true)) throw cutOff;
  const intact = version > 0 && body.length === view.getUint32(lengthAt, true);
  if (!intact || checksum(body) !== view.getUint32(checksumAt, true)) throw damaged;
  try {
    return readBody(new ByteReader(body), oversized);
  } catch (error) {
    throw error === oversized ? oversized : damaged;
  }
}
