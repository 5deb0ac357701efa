import { Entry, type Dialogue } from './replay.ts';

/**
 * A dialogue cut into steps. Step 0 is the judge's opening. Each later one is a line or an exit of the program, with
 * the standard error that came before it and the judge's lines that came after.
 */
export interface Steps {
  last: number;
  /** The entry of each step's line or exit. Step 0 has none. */
  commands: Uint32Array;
  /** Step s has the entries from ends[s - 1] up to ends[s]. */
  ends: Uint32Array;
}

export function isCommand(kind: number): boolean {
  return kind === Entry.program || kind === Entry.exit;
}

export function indexSteps({ count, kinds }: Dialogue): Steps {
  let last = 0;
  for (let entry = 0; entry < count; entry++) if (isCommand(kinds[entry])) last++;
  const commands = new Uint32Array(last + 1);
  const ends = new Uint32Array(last + 1);
  let step = 0;
  for (let entry = 0; entry < count; entry++) {
    if (isCommand(kinds[entry])) commands[++step] = entry;
    if (kinds[entry] !== Entry.stderr) ends[step] = entry + 1;
  }
  ends[last] = count;
  return { last, commands, ends };
}

/** How many of the sorted values are at most this one. */
export function countUpTo(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function stepOfEntry(steps: Steps, entry: number): number {
  return countUpTo(steps.ends, entry);
}
