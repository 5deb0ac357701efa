/** A message may hold 95 different characters, so two of them can spell 13 bits: 95² is just over 2¹³. */
const base = 95;
const firstCode = 32;
const bitsPerPair = 13;

/** How many bits fit a message of this length. */
export function bitsThatFit(length: number): number {
  return Math.floor(length / 2) * bitsPerPair;
}

export function pack(bits: boolean[]): string {
  let text = '';
  for (let start = 0; start < bits.length; start += bitsPerPair) {
    let value = 0;
    for (let bit = 0; bit < bitsPerPair; bit++) if (bits[start + bit]) value |= 1 << bit;
    text += String.fromCharCode(firstCode + (value % base), firstCode + Math.floor(value / base));
  }
  return text;
}

/** The bits that were packed, followed by up to twelve of padding. */
export function unpack(text: string): boolean[] {
  const bits: boolean[] = [];
  for (let start = 0; start < text.length; start += 2) {
    const value = text.charCodeAt(start) - firstCode + (text.charCodeAt(start + 1) - firstCode) * base;
    for (let bit = 0; bit < bitsPerPair; bit++) bits.push(((value >> bit) & 1) === 1);
  }
  return bits;
}
