import { UserError } from './errors.ts';
import { formatNumber } from './format.ts';

const maxSeeds = 100_000;
/** Generators read a seed as an unsigned 64-bit number. */
const largestSeed = 2n ** 64n - 1n;

/** The seeds that a text such as "0..99" or "3,7,10..12" names, in its order and each once, as decimal numbers. */
export function parseSeeds(text: string): string[] {
  const refusal = (cause: string): UserError => new UserError(`Cannot read the seeds "${text.slice(0, 60)}". ${cause}`);
  const parts = text.replace(/\s*\.\.\s*/g, '..').match(/[^\s,]+/g) ?? [''];
  const seeds = new Set<string>();
  let count = 0n;
  for (const part of parts) {
    const [, low, high = low] = /^(\d{1,30})(?:\.\.(\d{1,30}))?$/.exec(part) ?? [];
    if (!low) throw refusal('Write them like 0..99, or 3,7,10..12.');
    const [first, last] = [BigInt(low), BigInt(high)];
    if (first > last) throw refusal(`Put the smaller one first: ${last}..${first}.`);
    if (last > largestSeed) throw refusal(`A seed is at most ${largestSeed}.`);
    if ((count += last - first + 1n) > maxSeeds) throw refusal(`Give ${formatNumber(maxSeeds)} at most.`);
    for (let seed = first; seed <= last; seed++) seeds.add(String(seed));
  }
  return [...seeds];
}

/** As AtCoder's generators name their files. */
export const nameOfSeed = (seed: string): string => seed.padStart(4, '0');
