import { lowestBits, popcount, submasks } from './bits.ts';
import type { Field, Home } from './layout.ts';
import { lastLetter } from './protocol.ts';

/**
 * The letter for each question that adds 2^offset × (the secret letter, clamped to from..to) to the field's slot.
 *
 * The secret's distance from `from`, less its distance from `to`, is twice that clamp and a constant. So it takes
 * 2^offset of the questions that count positively in the slot to say `from`, and all the others to say `to`. The letter
 * depends only on the bits of the slot's number, which keeps it out of every slot that has any other bit.
 */
function ramp({ slot, offset }: Field, gate: number, from: number, to: number): (question: number) => number {
  const mayLack = gate | lowestBits(slot & ~gate, offset + 1);
  return (question) => {
    const lacking = slot & ~question;
    return (lacking & ~mayLack) === 0 && popcount(lacking) % 2 === 0 ? from : to;
  };
}

/** What one position holds in each question, so that its letter shows up in its home. */
export function columnFor({ low, high, gate }: Home, questionCount: number): Uint8Array {
  // Each way to lack some of the gate's bits is a share of the questions, with a ramp of its own. The first ramp is
  // the whole alphabet. The others are the steps of a staircase that rises by one wherever the high bits do.
  const ramps = [ramp(low, gate, 0, lastLetter)];
  if (high) {
    submasks(gate).forEach((lacking, step) => {
      if (step > 0) ramps[lacking] = ramp(high, gate, (step << high.shift) - 1, step << high.shift);
    });
  }
  const column = new Uint8Array(questionCount);
  for (let question = 0; question < questionCount; question++) column[question] = ramps[gate & ~question](question);
  return column;
}
