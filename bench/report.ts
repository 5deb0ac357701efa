/** What a suite is given. Each file in suites/ exports a `Suite` as its default. */
export interface Bench {
  /** A folder that is removed afterwards. */
  scratch: string;
  /** The values of `--name VALUE` on the command line. */
  option(name: string): string[];
  /** The parts whose names are given as `--name VALUE`, or all if none is. A name that no part has ends the run. */
  chosen<Part>(name: string, parts: Record<string, Part>): [string, Part][];
  /** Whether `--name` is on the command line. */
  flag(name: string): boolean;
  /** Prints a figure beside its target. A missed target makes the run's exit status 1. */
  check(what: string, value: number, target: { atMost: number } | { atLeast: number }, detail?: string): void;
  /** Prints a figure or a table that has no target. */
  note(text: string): void;
}

export type Suite = (bench: Bench) => Promise<void>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** How long the work takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
