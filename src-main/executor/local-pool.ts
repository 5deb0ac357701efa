import { availableParallelism } from 'node:os';
import { type Job, type Judged, unjudged } from '../judge/index.ts';
import { closedError, type Executor, onAbort } from './executor.ts';
import { MemoryGate, type Reservation } from './memory-gate.ts';
import { type SlowBlobSource, WorkerProcess } from './worker-process.ts';

/** A job that kills this many workers is not tried again. */
const maxAttempts = 3;
/** An idle worker gives its core and its memory back after this long. */
const idleMs = 60_000;

interface PoolJob {
  job: Job;
  blobs: SlowBlobSource;
  settled: boolean;
  worker: WorkerProcess | null;
  finish(judged: Judged): void;
  abort(reason: unknown): void;
}

export interface PoolOptions {
  /** How many workers. The default is one for each core. */
  jobs?: number;
  /** How many megabytes are free. The default asks the system. */
  measureMemory?: () => number;
}

/** Judges on this machine, in worker processes that start when they are first needed. */
export class LocalPool implements Executor {
  readonly slots: number;
  private readonly gate: MemoryGate;
  private readonly waiting = new Set<PoolJob>();
  private readonly running = new Set<PoolJob>();
  private readonly workers = new Set<WorkerProcess>();
  private readonly idle: { worker: WorkerProcess; since: number }[] = [];
  private readonly sweeper = setInterval(() => this.retireIdle(), idleMs / 4).unref();
  private closed = false;

  constructor({ jobs = availableParallelism(), measureMemory }: PoolOptions = {}) {
    this.slots = jobs;
    this.gate = new MemoryGate(measureMemory);
  }

  run(job: Job, blobs: SlowBlobSource, signal?: AbortSignal): Promise<Judged> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.closed) throw closedError();
      const unwatch = onAbort(signal, () => pending.abort(signal?.reason));
      const leave = (): void => {
        pending.settled = true;
        this.waiting.delete(pending);
        unwatch();
      };
      const pending: PoolJob = {
        job,
        blobs,
        settled: false,
        worker: null,
        finish(judged) {
          leave();
          resolve(judged);
        },
        abort(reason) {
          leave();
          void pending.worker?.kill();
          reject(reason);
        },
      };
      this.waiting.add(pending);
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.sweeper);
    for (const pending of [...this.waiting, ...this.running]) pending.abort(closedError());
    await Promise.all([...this.workers].map((worker) => worker.kill()));
  }

  private dispatch(): void {
    for (const pending of this.waiting) {
      const reservation = this.running.size < this.slots && this.gate.tryReserve(pending.job.limits.memoryMb);
      if (!reservation) return;
      this.waiting.delete(pending);
      this.running.add(pending);
      void this.attend(pending, reservation);
    }
  }

  private async attend(pending: PoolJob, reservation: Reservation): Promise<void> {
    for (let attempt = 1; !pending.settled; attempt++) {
      const outcome = await this.attempt(pending, reservation);
      if (!(outcome instanceof Error)) pending.finish(outcome);
      else if (attempt === maxAttempts)
        pending.finish(
          unjudged(pending.job, 'JE', `The judge’s worker died ${attempt} times on this run: ${outcome.message}`),
        );
    }
    reservation.release();
    this.running.delete(pending);
    this.dispatch();
  }

  private async attempt(pending: PoolJob, reservation: Reservation): Promise<Judged | Error> {
    try {
      const worker = (pending.worker = this.takeWorker());
      const outcome = await worker.run(pending.job, pending.blobs, reservation.resize);
      pending.worker = null;
      if (worker.alive) this.idle.push({ worker, since: Date.now() });
      return outcome;
    } catch (error) {
      // The system refused to start a process.
      return error as Error;
    }
  }

  /** The one that worked last: it is the likeliest to have the program ready. */
  private takeWorker(): WorkerProcess {
    for (let found; (found = this.idle.pop());) if (found.worker.alive) return found.worker;
    const worker = new WorkerProcess();
    this.workers.add(worker);
    void worker.ended.then(() => this.workers.delete(worker));
    return worker;
  }

  private retireIdle(): void {
    while (this.idle.length > 0 && Date.now() - this.idle[0].since > idleMs) void this.idle.shift()?.worker.kill();
  }
}
