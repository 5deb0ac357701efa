// m answers can be turned into m numbers, the slots (see detecting.ts). A letter can be added to slot t with any weight
// up to 2^(popcount(t) − 1). One letter takes that full weight, and the bits below it are spare room for others.
import { lowestBits, popcount } from './bits.ts';

const letterBits = 5;

/** `width` bits of a letter, from bit `shift` up, which are found in a slot from bit `offset` up. */
export interface Field {
  slot: number;
  offset: number;
  width: number;
  shift: number;
}

/** Where one position's letter is stored. */
export interface Home {
  /** The whole letter, or its low bits. */
  low: Field;
  /** The rest of a letter that is split between two slots. */
  high?: Field;
  /** As many bits as `high` is wide, set in both slots' numbers. They divide the questions between the two. */
  gate: number;
}

const spareBits = (slot: number): number => Math.max(0, popcount(slot) - 1);

/** Fills the spare bits with as many letters as it can. */
function packSpareBits(slots: number[]): Home[] {
  const left = slots.map(spareBits);
  const take = (slot: number, width: number, shift = 0): Field => {
    const offset = spareBits(slot) - left[slot];
    left[slot] -= width;
    return { slot, offset, width, shift };
  };

  const homes: Home[] = [];
  for (const slot of slots) while (left[slot] >= letterBits) homes.push({ low: take(slot, letterBits), gate: 0 });

  // A slot with room for most of a letter borrows the rest from the slot that can least use its own.
  for (const slot of slots) {
    const width = left[slot];
    const lacking = letterBits - width;
    if (lacking > width) continue;
    // Slots are read from the last down. Low bits at a weight above 1 disturb other slots until the letter is
    // complete, so then its high bits have to be read first.
    const candidates = width === spareBits(slot) ? slots : slots.slice(slot);
    const lenders = candidates.filter((other) => other !== slot && left[other] >= lacking);
    const lender = lenders.sort((a, b) => left[a] - left[b]).find((other) => popcount(other & slot) >= lacking);
    if (lender === undefined) continue;
    const gate = lowestBits(slot & lender, lacking);
    homes.push({ low: take(slot, width), high: take(lender, lacking, width), gate });
  }
  return homes;
}

/** Homes for `length` letters in as few slots as will do. The first of them are the slots' own letters, in order. */
export function layOut(length: number): { slotCount: number; homes: Home[] } {
  const slots: number[] = [];
  for (let spare = 0; ;) {
    spare += spareBits(slots.length);
    slots.push(slots.length);
    if (slots.length + spare / letterBits < length) continue;
    const own = slots.map((slot) => ({
      low: { slot, offset: popcount(slot) - 1, width: letterBits, shift: 0 },
      gate: 0,
    }));
    const homes = [...own, ...packSpareBits(slots)];
    if (homes.length >= length) return { slotCount: slots.length, homes: homes.slice(0, length) };
  }
}
