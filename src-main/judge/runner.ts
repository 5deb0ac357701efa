import type { Limits } from '../../src-shared/run.ts';
import type { Ending } from './ending.ts';
import type { Switchboard } from './switchboard.ts';
import type { Runnable } from './runnable.ts';
import type { Transcript } from './transcript.ts';

export const usualOutputBytes = 64 * 1024 * 1024;
const usualDiskBytes = 64 * 1024 * 1024;
const buildDiskBytes = 1024 * 1024 * 1024;

/** One program to start. */
export interface ProcessSpec {
  /** argv[0] is an absolute path. */
  argv: string[];
  /** Added to a clean environment, in which HOME and TMPDIR are its scratch folder. */
  env?: Record<string, string>;
  /** Its scratch folder, unless given. Naming a folder here gives no right to it. */
  cwd?: string;
  /** Files and folders that it may read and execute, besides the system's programs and libraries. */
  readable?: string[];
  writable?: string[];
  /** The wider profile, for compilers and scripts. The limits then hold for all its processes together. */
  mayStartProcesses?: boolean;
  limits: Limits;
  maxOutputBytes?: number;
  /** How much it may add to its scratch folder and the writable ones. */
  maxDiskBytes?: number;
  /** The folder of a user's wrapper script. The portable runner starts it there, with the user's environment. */
  origin?: string;
}

export interface Command extends ProcessSpec {
  /** A file to read from. Without one, the input is empty. */
  stdin?: string;
  /** A file to write to, in place of the result's `stdout`. */
  stdout?: string;
  /** Whether standard error counts toward `maxOutputBytes`. It does unless this is false. */
  countStderr?: boolean;
  signal?: AbortSignal;
}

export interface Pairing {
  program: ProcessSpec;
  interactor: ProcessSpec;
  /** The interactor's exit codes after which the program is waited for. After any other, it is stopped. */
  accepts: number[];
  signal?: AbortSignal;
}

export interface PairEnding {
  program: Ending;
  interactor: Ending;
  /** The program, if the interactor went on until it had read to the end of the program's output. */
  first: 'program' | 'interactor';
}

/** What the sandbox and the portable runner both do. */
export interface Runner {
  /** Starts a copy for each seat, feeds the switchboard until the game is over, and stops them. */
  play(spec: ProcessSpec, switchboard: Switchboard): Promise<Ending[]>;
  command(command: Command): Promise<Ending & { stdout: Buffer }>;
  interact(pairing: Pairing, transcript: Transcript | null): Promise<PairEnding>;
}

export function specOf({ argv, env, readable, cwd }: Runnable, limits: Limits): ProcessSpec {
  return { argv, env, readable, limits, origin: cwd };
}

export function diskLimitOf(spec: ProcessSpec): number {
  return spec.maxDiskBytes ?? (spec.mayStartProcesses ? buildDiskBytes : usualDiskBytes);
}
