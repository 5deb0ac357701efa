import type { Limits } from '../../../src-shared/run.ts';
import type { Ending } from '../ending.ts';
import type { Switchboard } from '../switchboard.ts';
import type { Transcript } from '../transcript.ts';

export const usualOutputBytes = 64 * 1024 * 1024;
const usualDiskBytes = 64 * 1024 * 1024;
const buildDiskBytes = 1024 * 1024 * 1024;
/** How many processes a submission may have at once, where the jury's driver starts some. */
export const driverProcesses = 64;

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
  /** Lets it have this many processes at once, under the usual guards. The limits hold for all of them together. */
  maxProcesses?: number;
  limits: Limits;
  /** In place of the wall-clock limit that follows from `limits`, for a program that has to wait for others. */
  wallMs?: number;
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

/** A tool, such as a tester or a referee, that wants to start the programs itself. */
export interface Hosting {
  /**
   * Its command, given a stand-in for each seat: the path of an executable that takes no arguments, and whose standard
   * input and output are those of the seat's program. Each can be started once.
   */
  tool(standIns: string[]): Command & { stdout: string };
  /** Up to 16. `stdout` is a file for a copy of all that the program writes. Its standard error never reaches the tool. */
  seats: (ProcessSpec & { stdout?: string })[];
  /**
   * Seats that are known to hold up the tool, each with the `outputBytes` at which it did. If all wait, it is for the
   * one that is nearest to that, or furthest past it. While none of them runs, the back end goes by what it sees.
   */
  suspects?: ReadonlyMap<number, number>;
  /** An empty folder for the stand-ins, which the tool is let into. */
  folder: string;
  signal?: AbortSignal;
}

export interface HostEnding {
  tool: Ending;
  /**
   * Null where the tool never started the stand-in. A program is `first` if the tool went on until it had read to the
   * end of its output. Once the tool has done with a program, that is stopped as soon as it waits for input.
   */
  seats: ({
    ending: Ending;
    first: boolean;
    /** It was shown the end of its input. */
    inputEnded?: boolean;
    /** The tool had spoken to it, and it had ended no line since. */
    owed: boolean;
    /** Only its order among the seats means anything. */
    endedAt: number;
    outputBytes: number;
  } | null)[];
}

export interface CommandResult extends Ending {
  stdout: Buffer;
}

/** What a back end may promise of the programs that it runs. `without` is what a program can do otherwise. */
export const guards = [
  { id: 'read', title: 'Cannot read tests or your files', without: 'read your files' },
  { id: 'write', title: 'Cannot change files outside its scratch folder', without: 'change your files' },
  { id: 'network', title: 'Cannot open a socket', without: 'use the network' },
  { id: 'processes', title: 'Cannot start a process', without: 'start processes' },
  { id: 'others', title: 'Cannot signal, trace or inspect another process', without: 'reach other processes' },
  { id: 'limits', title: 'Cannot change its core or its limits', without: 'change its core' },
  { id: 'agents', title: 'Agents reach each other only by messages', without: 'reach other agents' },
  { id: 'privileges', title: 'Has no privileges', without: 'use your privileges' },
] as const;
export type GuardId = (typeof guards)[number]['id'];

export interface Isolation {
  /** The back end's name. */
  runner: string;
  /** Whether every guard is in force. */
  isolated: boolean;
  /** `reason` says why one is not in force, and what would mend that. */
  guards: { id: GuardId; title: string; inForce: boolean; reason: string }[];
  /** What to tell the user. Empty when isolated. */
  notice: string;
}

/** How one system starts, confines, limits and measures programs. Each method throws only for the judge's own fault. */
export interface Backend {
  isolation: Isolation;
  /** Programs start apart from the user's files and PATH, with a stack as large as their memory. */
  sandboxed: boolean;
  /** Pins this process, and all that it starts from now on, to a core that no other worker has, where it can. */
  pin(): Promise<void>;
  /** Has the system end this process with its parent, which holds its standard input open. False if it cannot. */
  followParent?(): boolean;
  /** Starts its player's program for each seat, feeds the switchboard until the game is over, and stops them. */
  play(players: ProcessSpec[], switchboard: Switchboard): Promise<Ending[]>;
  /** Runs one program without blocking. */
  command(command: Command): Promise<CommandResult>;
  /** Runs a program against an outside interactor, with the output of each as the input of the other. */
  interact(pairing: Pairing, transcript: Transcript | null): Promise<PairEnding>;
  /** Runs a tool, and each seat's program apart from it, from when the tool starts that seat's stand-in. */
  host(hosting: Hosting, transcript: Transcript | null): Promise<HostEnding>;
}

/** A system's back end, or why it cannot work on this machine. Null on any other system. */
export type BackendProbe = () => Promise<Backend | { missing: string } | null>;

export function specOf({ argv, env, readable, cwd, maxProcesses }: Runnable, limits: Limits): ProcessSpec {
  return { argv, env, readable, limits, origin: cwd, maxProcesses };
}

export function diskLimitOf(spec: ProcessSpec): number {
  return spec.maxDiskBytes ?? (spec.mayStartProcesses ? buildDiskBytes : usualDiskBytes);
}

/** A program that is ready to start: what a language hands to a back end. */
export interface Runnable {
  /** argv[0] is an absolute path. */
  argv: string[];
  /** Added to the back end's clean environment. */
  env: Record<string, string>;
  /** Files and folders that it may read and execute, besides the system's libraries: its own, and its runtime's. */
  readable: string[];
  /** Where the portable runner starts it, with the user's own environment: a wrapper script needs both. */
  cwd?: string;
  maxProcesses?: number;
  /** The language's id, or `binary`. */
  language: string;
  /** How to flush standard output in that language, as a sentence for an ILE message. */
  flushHint: string;
  /** Regular expressions for what the runtime writes to standard error when it runs out of memory. */
  outOfMemory: string[];
  /** What one copy takes before it does any work, so that the pool can tell when there is room for a team. */
  baseMemoryMb: number;
}
