import { ByteReader, ByteWriter } from './bytes.ts';

/** The first bytes of the numbers' varints stand apart from the rest, so each part has even statistics. */
class SplitVarints {
  readonly first = new ByteWriter();
  readonly rest = new ByteWriter();
  /** How many bits the numbers have in all: a guess at how well they will compress. */
  bits = 0;

  add(value: number): void {
    this.bits += 32 - Math.clz32(value);
    if (value < 128) return this.first.byte(value);
    this.first.byte((value & 127) | 128);
    this.rest.varint(value >>> 7);
  }
}

/** After this many numbers, differences that have not paid off are given up. */
const trial = 1024;

/**
 * A column of 32-bit numbers, kept as they are or as differences from the same agent's last number. An agent that
 * searches or scans names cells close to its last, wherever its team mates are.
 */
export class NumberWriter {
  /** While one exists, V8 keeps the code that it has compiled for writing columns. */
  static readonly kept = new NumberWriter();

  private readonly plain = new SplitVarints();
  private differences: SplitVarints | null = new SplitVarints();
  private readonly last: number[] = [];

  add(value: number, agent: number): void {
    this.plain.add(value);
    if (!this.differences) return;
    const change = (value - (this.last[agent] ?? 0)) | 0;
    this.last[agent] = value;
    // 0, -1, 1, -2 and so on become 0, 1, 2, 3.
    this.differences.add(((change << 1) ^ (change >> 31)) >>> 0);
    if (this.plain.first.length === trial) this.differences = this.ifSmaller();
  }

  writeTo(out: ByteWriter): void {
    const differences = this.ifSmaller();
    const { first, rest } = differences ?? this.plain;
    out.byte(differences ? 1 : 0);
    out.column(first.written());
    out.column(rest.written());
  }

  private ifSmaller(): SplitVarints | null {
    return this.differences && this.differences.bits < 0.8 * this.plain.bits ? this.differences : null;
  }
}

export class NumberReader {
  private readonly last: Uint32Array | null;
  private readonly first: ByteReader;
  private readonly rest: ByteReader;

  constructor(source: ByteReader) {
    this.last = source.byte() ? new Uint32Array(256) : null;
    this.first = new ByteReader(source.column());
    this.rest = new ByteReader(source.column());
  }

  next(agent: number): number {
    const byte = this.first.byte();
    const value = byte < 128 ? byte : (byte & 127) + 128 * this.rest.varint();
    if (!this.last) return value;
    this.last[agent] += (value >>> 1) ^ -(value & 1);
    return this.last[agent];
  }
}
