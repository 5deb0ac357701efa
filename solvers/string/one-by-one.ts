import { lastLetter, type Ask } from './protocol.ts';

/** Asks for all `a`, then turns one position at a time to `z`, which changes its distance from s to 25 − s. */
export function oneByOne(length: number, ask: Ask): Uint8Array {
  const total = ask(new Uint8Array(length));
  return Uint8Array.from({ length }, (_, position) => {
    const guess = new Uint8Array(length);
    guess[position] = lastLetter;
    return (total + lastLetter - ask(guess)) / 2;
  });
}
