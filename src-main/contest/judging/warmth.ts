import { isOver } from '../../../src-shared/standings/clock.ts';
import type { Executor } from '../../executor/index.ts';
import { buildJobsOf, restoreProblem } from '../../problems/index.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';

/** Keeps workers started and validators built while a contest can take submissions, so that none waits for either. */
export class Warmth {
  private readonly database: Database;
  private readonly executor: Executor;
  private readonly built = new Set<number>();
  private hold: AbortController | undefined;
  private building = Promise.resolve();

  constructor(database: Database, executor: Executor) {
    this.database = database;
    this.executor = executor;
  }

  /** Follows the clock and the problems. */
  refresh(): void {
    const { database, executor } = this;
    const { clock } = store.readSettings(database);
    if (!executor.keepWarm || database.readOnly || (clock && isOver(clock, Date.now()))) return this.end();
    if (!this.hold) executor.keepWarm((this.hold = new AbortController()).signal);
    const signal = this.hold?.signal;
    for (const { setup } of store.readProblems(database)) {
      if (!signal || setup === null || this.built.has(setup)) continue;
      this.built.add(setup);
      // What fails here fails again for the first submission, which then says why.
      this.building = this.building.then(() => this.build(setup, signal)).catch(() => {});
    }
  }

  end(): void {
    this.hold?.abort();
    this.hold = undefined;
    this.built.clear();
  }

  private async build(setup: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const blobs = new store.StoredBlobs(this.database);
    const problem = restoreProblem(store.readSetup(this.database, setup).ref, blobs);
    for (const job of buildJobsOf(problem)) await this.executor.run(job, blobs, signal);
  }
}
