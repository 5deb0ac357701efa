import type { Match, Table } from '../../src-shared/games/game.ts';
import { Entry } from '../../src-shared/replay/replay.ts';
import type { Recording } from './viewer.ts';

/** The step of something that never happens. */
export const never = 0xffffffff;

/** The judge's lines are in the recording already. */
export const silentTable: Table = { send() {}, closeInput() {}, dismiss() {} };

/** Feeds the recorded lines to the judge's own rules, and calls back after each, so that no viewer parses a command. */
export function rerun(match: Match, { dialogue, steps }: Recording, afterStep: (step: number) => void): void {
  const { kinds, text, offsets } = dialogue;
  for (let step = 1; step <= steps.last && !match.outcome; step++) {
    const entry = steps.commands[step];
    if (kinds[entry] === Entry.exit) match.exit();
    else match.command(text, offsets[entry], offsets[entry + 1]);
    afterStep(step);
  }
}

/** The steps of this kind, rising, so that a binary search counts them up to any step. */
export function stepsOfKind(kindOf: Uint8Array, ...kinds: number[]): Uint32Array {
  const wanted = kinds.reduce((mask, kind) => mask | (1 << kind), 0);
  const found = new Uint32Array(kindOf.length);
  let count = 0;
  for (let step = 0; step < kindOf.length; step++) if ((wanted >> kindOf[step]) & 1) found[count++] = step;
  return found.slice(0, count);
}
