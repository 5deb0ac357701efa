import { chacha20 } from '@noble/ciphers/chacha.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';

/** The seed of `judge` and `compare` when the user gives none. */
export const fixedSeed = 'tiltyard';

/** 256 random bits, for a contest's secret tests. */
export function secretSeed(): string {
  return bytesToHex(randomBytes(32));
}

const blocksPerRefill = 64;
const zeros = new Uint8Array(64 * blocksPerRefill);
const nonce = new Uint8Array(12);

/**
 * A ChaCha20 stream keyed by a seed and labels. Contestants can read this source, and a part of one test must not
 * tell them the rest of it, or any other test. It is the same on every machine.
 */
export class Random {
  private readonly key: Uint8Array;
  private block = 0;
  private words = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  private offset = 0;

  constructor(seed: string, ...labels: string[]) {
    this.key = sha256(utf8ToBytes(JSON.stringify([seed, ...labels])));
  }

  /** Uniform in [0, bound), for a bound up to 2^32. */
  below(bound: number): number {
    const fair = 2 ** 32 - (2 ** 32 % bound);
    for (;;) {
      const word = this.word();
      if (word < fair) return word % bound;
    }
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return this.word() / 2 ** 32;
  }

  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }

  private word(): number {
    if (this.offset === this.words.byteLength) {
      const stream = chacha20(this.key, nonce, zeros, undefined, this.block);
      this.words = new DataView(stream.buffer, stream.byteOffset, stream.length);
      this.block += blocksPerRefill;
      this.offset = 0;
    }
    this.offset += 4;
    return this.words.getUint32(this.offset - 4, true);
  }
}

/** A stream for each of a game's tests, by name. */
export function streamsOf(seed: string, game: string): (name: string) => Random {
  return (name) => new Random(seed, game, name);
}
