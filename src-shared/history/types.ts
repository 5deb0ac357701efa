import type { Entrant, Setup } from '../compare/types.ts';
import type { RunResult } from '../run.ts';

/** A program with its settings, as one `judge` or `compare` played it. */
export interface Version extends Entrant, Pick<Setup, 'problem' | 'title' | 'measure' | 'parameters' | 'limits'> {
  id: number;
  savedAt: number;
  command: 'judge' | 'compare';
  note: string;
  /** What was checked out where the program lay. */
  commit: string | null;
  /** Equal for two versions whose results mean the same: see `Problem.rules`. */
  rules: string;
  /** How many tests it set out to play, where only an interruption would leave some out. */
  planned?: number;
}

/** What the table needs of a run. */
export interface KeptScore extends Pick<RunResult, 'verdict' | 'cost'> {
  version: number;
  /** The test's hash, and its name. */
  test: string;
  name: string;
  /** The test's parameters, and the program's `[DATA]` lines. */
  figures: Record<string, number | string>;
}

export interface HistoryView {
  /** The figure to split by. */
  by?: string;
  /** Only the tests that this version played count. */
  on?: number;
  /** Ranks versions together although the problem's own programs changed between them. */
  all?: boolean;
}

export interface VersionRow extends Version {
  /** Null with `relative` and a reason in `unranked`, if it cannot be set against the others. */
  rank: number | null;
  relative: number | null;
  unranked?: string;
  /** How many tests it played, how many of those count, and of these how many it failed, and holds the best of. */
  tests: number;
  counted: number;
  failed: number;
  bests: number;
  /** Over the tests that count and that it won. */
  meanCost: number | null;
  /** Its relative score in each band. */
  bands: (number | null)[];
}

export interface History {
  /** The best first. */
  versions: VersionRow[];
  /** The names that it can be split by, and the bands of the one that it is. */
  figures: string[];
  bands: string[];
  /** The best result on each test, and the first version that reached it. */
  best: { test: string; cost: number | null; version: number }[];
  warnings: string[];
}
