/** The leading bits of a positive float sort as the float does. Keeping 13 of its 32 tells values 6% apart. */
const droppedBits = 19;

/** The indices of the highest so many values, and of any that come very near, in two passes. None may be negative. */
export function highest(values: Float32Array, count: number): number[] {
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const buckets = new Int32Array(2 ** (32 - droppedBits));
  for (let index = 0; index < bits.length; index++) buckets[bits[index] >>> droppedBits]++;
  let lowest = buckets.length;
  for (let taken = 0; taken < count && lowest > 0;) taken += buckets[--lowest];
  const indices: number[] = [];
  for (let index = 0; index < bits.length; index++) if (bits[index] >>> droppedBits >= lowest) indices.push(index);
  return indices;
}
