export class ByteWriter {
  length = 0;
  private bytes = new Uint8Array(64);

  byte(value: number): void {
    if (this.length === this.bytes.length) this.reserve(1);
    this.bytes[this.length++] = value;
  }

  /** Seven bits a byte, lowest first; the top bit says that more follow. */
  varint(value: number): void {
    for (; value >= 128; value >>>= 7) this.byte((value & 127) | 128);
    this.byte(value);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Bytes with their length in front. */
  block(bytes: Uint8Array): void {
    this.varint(bytes.length);
    this.append(bytes);
  }

  written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(this.length + more, 4 * this.bytes.length));
    larger.set(this.written());
    this.bytes = larger;
  }
}

/** Reads what a ByteWriter wrote. Reading past the end throws a RangeError. */
export class ByteReader {
  private at = 0;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  byte(): number {
    if (this.at >= this.bytes.length) throw new RangeError('a column ends too early');
    return this.bytes[this.at++];
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 32; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new RangeError('a number is too long');
  }

  take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw new RangeError('a column ends too early');
    return this.bytes.subarray(this.at, (this.at += length));
  }

  block(): Uint8Array {
    return this.take(this.varint());
  }
}

/** A column of numbers. The first bytes of their varints stand apart from the rest, so each part has even statistics. */
export class NumberWriter {
  private readonly first = new ByteWriter();
  private readonly rest = new ByteWriter();

  add(value: number): void {
    if (value < 128) return this.first.byte(value);
    this.first.byte((value & 127) | 128);
    this.rest.varint(value >>> 7);
  }

  writeTo(out: ByteWriter): void {
    out.block(this.first.written());
    out.block(this.rest.written());
  }
}

export class NumberReader {
  private readonly first: ByteReader;
  private readonly rest: ByteReader;

  constructor(source: ByteReader) {
    this.first = new ByteReader(source.block());
    this.rest = new ByteReader(source.block());
  }

  next(): number {
    const byte = this.first.byte();
    return byte < 128 ? byte : (byte & 127) + 128 * this.rest.varint();
  }
}
