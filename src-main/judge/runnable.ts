/** A program that is ready to start: what a language hands to a runner. */
export interface Runnable {
  /** argv[0] is an absolute path. */
  argv: string[];
  /** Added to the runner's clean environment. */
  env: Record<string, string>;
  /** Files and folders that it may read and execute, besides the system's libraries: its own, and its runtime's. */
  readable: string[];
  /** Where the portable runner starts it, with the user's own environment: a wrapper script needs both. */
  cwd?: string;
  /** The language's id, or `binary`. */
  language: string;
  /** How to flush standard output in that language, as a sentence for an ILE message. */
  flushHint: string;
  /** Regular expressions for what the runtime writes to standard error when it runs out of memory. */
  outOfMemory: string[];
  /** What one copy takes before it does any work, so that the pool can tell when there is room for a team. */
  baseMemoryMb: number;
}
