export function popcount(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The mask with only its lowest `count` set bits. */
export function lowestBits(mask: number, count: number): number {
  let rest = mask;
  for (let taken = 0; taken < count; taken++) rest &= rest - 1;
  return mask ^ rest;
}

/** Every mask whose bits are all in this one, from 0 up. */
export function submasks(mask: number): number[] {
  const found = [0];
  for (let submask = mask & -mask; submask !== 0; submask = (submask - mask) & mask) found.push(submask);
  return found;
}
