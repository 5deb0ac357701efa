/** The bits that are set in any value, as far as the first value that needs more than four. */
function smallBits(values: Uint8Array): number {
  let all = 0;
  for (let at = 0; at < values.length && all < 16; at++) all |= values[at];
  return all;
}

function packBits(values: Uint8Array, width: number, packed: Uint8Array): void {
  for (let at = 0, index = 0; at < values.length; index++) {
    let byte = 0;
    for (let bit = 0; bit < 8 && at < values.length; bit += width) byte |= values[at++] << bit;
    packed[index] = byte;
  }
}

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

  /** A block of bytes that share a byte where all are small. Deflate alone spends at least a bit on each. */
  column(values: Uint8Array): void {
    const all = smallBits(values);
    const width = [1, 2, 4].find((bits) => all < 1 << bits) ?? 8;
    this.byte(width);
    if (width === 8) return this.block(values);
    const packed = new Uint8Array(Math.ceil((values.length * width) / 8));
    if (all > 0) packBits(values, width, packed);
    this.varint(values.length);
    this.append(packed);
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
  /** How much more its packed columns may grow into. A small file must not claim gigabytes. */
  private room = 2 ** 28;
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

  column(): Uint8Array {
    const [width, length] = [this.byte(), this.varint()];
    if (width === 8) return this.take(length);
    if (![1, 2, 4].includes(width) || (this.room -= length) < 0) throw new RangeError('a column has no such shape');
    const packed = this.take(Math.ceil((length * width) / 8));
    const values = new Uint8Array(length);
    const mask = (1 << width) - 1;
    for (let at = 0, bit = 0; at < length; at++, bit += width) values[at] = (packed[bit >> 3] >> (bit & 7)) & mask;
    return values;
  }
}
