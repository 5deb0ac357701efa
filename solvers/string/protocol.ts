import { ask, readLine, writeLine } from '../io.ts';

/** Letters are numbers here, from 0 for `a` to 25 for `z`. */
export const lastLetter = 25;

/** The sum of the distances between the guess's letters and the secret's. */
export type Ask = (guess: Uint8Array) => number;

/** A way to find a secret of this length. */
export type Method = (length: number, ask: Ask) => Uint8Array;

function spell(letters: Uint8Array): string {
  const text = Buffer.allocUnsafe(letters.length);
  for (let position = 0; position < letters.length; position++) text[position] = 0x61 + letters[position];
  return text.toString('latin1');
}

export function play(method: Method): void {
  const secret = method(Number(readLine()), (guess) => Number(ask(`? ${spell(guess)}`)));
  writeLine(`! ${spell(secret)}`);
}
