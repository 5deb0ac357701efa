import type { Verdict } from '../../../src-shared/run.ts';
import type { ProgramRef, TestRef } from '../../judge/index.ts';
import type { BlobStore } from '../../platform/index.ts';
import type { Manifest } from '../packages/manifest.ts';
import type { Tree } from './tree.ts';

/** One thing that a package expects of an example submission. */
export interface Expectation {
  /** The tests and groups that it is about, with the pattern that chose them. Without it, all. */
  scope?: { pattern: string; names: Set<string> };
  /** Every test gives one of these. */
  permitted?: Verdict[];
  /** Some test gives one of these. */
  required?: Verdict[];
  /** The whole submission gets one of these. */
  overall?: Verdict[];
  /** The least and the greatest score. */
  score?: [number, number];
  /** A score that it must not reach. */
  shortOf?: number;
  /** A text in what the validator says of some test. */
  message?: string;
  /** Its slowest test bounds the time limit from this side. */
  bounds?: 'lower' | 'upper';
}

export interface Example {
  /** Its name is its path among the package's submissions. */
  program: ProgramRef;
  expectations: Expectation[];
}

export interface Timing {
  /** Whether the package states its time limit. If not, the manifest's is only a placeholder. */
  stated: boolean;
  /** The limit should be this many times the slowest run that has to pass. */
  headroom: number;
  /** A submission that has to be too slow should take this many times the limit. */
  overshoot: number;
  resolutionMs: number;
}

/** A program that says whether a test's input is as the statement promises. */
export interface InputValidator {
  program: ProgramRef;
  /** The inputs that it checks, each with its arguments. */
  tests: { test: TestRef; args: string[] }[];
}

/** A package that has been read, with what only opening and verifying it need. */
export interface Draft {
  manifest: Manifest;
  /** Its format's name. */
  format: string;
  timing: Timing;
  examples: Example[];
  inputValidators?: InputValidator[];
  /** What it holds for its authors' own checks, which plays no part in judging and is not run. */
  unchecked: string[];
  /** It does not say which way a score is better, so the user may. */
  lacksObjective?: boolean;
}

export const failures: Verdict[] = ['WA', 'TLE', 'RTE'];
export const megabyte = 1024 * 1024;

/** One way in which a problem is laid out in a folder or a zip. */
export interface Format {
  /** Files, or folders with their slash, one of which lies at the top of any such package.  */
  marks: string[];
  /** Its marks are common names, and count only with one of these files beside or below them. */
  companion?: RegExp;
  /** Whether a package that has its mark is of another format all the same. */
  declines?(tree: Tree): boolean;
  /** Reads it into the blobs. Its reader is loaded only now, since parsers are slow to load. */
  read(tree: Tree, blobs: BlobStore, signal?: AbortSignal): Promise<Draft>;
}
