import { runInNewContext } from 'node:vm';

/** A statement that cannot be read to its end. The message says why, after "it cannot be shown: ". */
export class Unreadable extends Error {}

const patienceMs = 5000;

/** Runs parsers, and stops them once they have together taken too long or gone too deep. */
export type Patience = <Result>(work: () => Result) => Result;

export function patience(): Patience {
  let leftMs = patienceMs;
  return <Result>(work: () => Result): Result => {
    const start = performance.now();
    try {
      return runInNewContext('work()', { work }, { timeout: Math.max(1, Math.ceil(leftMs)) }) as Result;
    } catch (error) {
      if (error instanceof RangeError) throw new Unreadable('it is nested too deeply');
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new Unreadable(`reading it takes more than ${patienceMs / 1000} seconds`);
    } finally {
      leftMs -= performance.now() - start;
    }
  };
}
