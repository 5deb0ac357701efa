import { popcount, submasks } from './bits.ts';
import { layOut, type Field } from './layout.ts';
import type { Ask } from './protocol.ts';
import { columnFor } from './ramps.ts';

/** Slot t is half the alternating sum of the answers to the questions whose numbers are submasks of t. */
function read({ slot, offset, width }: Field, answers: number[]): number {
  const sum = submasks(slot).reduce((total, x) => total + (popcount(slot ^ x) % 2 ? -answers[x] : answers[x]), 0);
  return (sum >> (offset + 1)) & ((1 << width) - 1);
}

/** Lindström's detecting matrix, for an alphabet of 26: fixed questions that each carry about 1.7 letters. */
export function detect(length: number, ask: Ask): Uint8Array {
  const { slotCount, homes } = layOut(length);
  const columns = homes.map((home) => columnFor(home, slotCount));

  // What the guess, all `a` at first, leaves unexplained of each answer.
  const guess = new Uint8Array(length);
  const unexplained = Array.from({ length: slotCount }, (_, number) => {
    const question = new Uint8Array(length);
    let expected = 0;
    for (let position = 0; position < length; position++) {
      question[position] = columns[position][number];
      expected += question[position];
    }
    return ask(question) - expected;
  });

  const learn = (position: number, field: Field): void => {
    const before = guess[position];
    const after = before + (read(field, unexplained) << field.shift);
    guess[position] = after;
    const column = columns[position];
    for (let number = 0; number < slotCount; number++) {
      unexplained[number] -= Math.abs(after - column[number]) - Math.abs(before - column[number]);
    }
  };

  // A letter also disturbs the submasks of its slot, so each pass goes from the last slot down. The slots' own
  // letters never reach anyone's spare bits, and can wait for the second.
  const fields = homes.flatMap(({ low, high }, position) =>
    (high ? [low, high] : [low]).map((field) => ({ position, field })),
  );
  for (const pass of [fields.slice(slotCount), fields.slice(0, slotCount)]) {
    for (const { position, field } of pass.sort((a, b) => b.field.slot - a.field.slot)) learn(position, field);
  }
  return guess;
}
