import { availableParallelism } from 'node:os';
import { type Job, type Judged, unjudged } from '../judge/index.ts';
import { closedError, type Executor, onAbort } from './executor.ts';
import { MemoryGate, type Reservation } from './memory-gate.ts';
import { type SlowBlobSource, WorkerProcess } from './worker-process.ts';

/** A job that kills this many workers is not tried again. */
const maxAttempts = 3;
/** An idle worker gives its core and its memory back after this long. */
const idleMs = 60_000;

/** So many are started ahead of any job. Further ones stay once they have been needed. */
const maxWarmed = 4;

interface PoolJob {
  job: Job;
  blobs: SlowBlobSource;
  settled: boolean;
  yields: boolean;
  /** It was stopped for another job, and is to wait again. */
  displaced: boolean;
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
  private readonly yielding = new Set<PoolJob>();
  private readonly running = new Set<PoolJob>();
  private readonly workers = new Set<WorkerProcess>();
  private readonly idle: { worker: WorkerProcess; since: number }[] = [];
  private readonly sweeper = setInterval(() => this.retireIdle(), idleMs / 4).unref();
  private readonly keepers = new Set<AbortSignal>();
  private closed = false;

  constructor({ jobs = availableParallelism(), measureMemory }: PoolOptions = {}) {
    this.slots = jobs;
    this.gate = new MemoryGate(measureMemory);
  }

  run(job: Job, blobs: SlowBlobSource, signal?: AbortSignal, yields = false): Promise<Judged> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.closed) throw closedError();
      const queue = yields ? this.yielding : this.waiting;
      const unwatch = onAbort(signal, () => pending.abort(signal?.reason));
      const leave = (): void => {
        pending.settled = true;
        queue.delete(pending);
        unwatch();
      };
      const pending: PoolJob = {
        job,
        blobs,
        settled: false,
        yields,
        displaced: false,
        worker: null,
        finish(judged) {
          leave();
          resolve(judged);
        },
        abort(reason) {
          leave();
          pending.worker?.stop();
          reject(reason);
        },
      };
      queue.add(pending);
      this.dispatch();
    });
  }

  keepWarm(until: AbortSignal): void {
    if (until.aborted) return;
    this.keepers.add(until);
    onAbort(until, () => this.keepers.delete(until));
    this.warmUp();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.sweeper);
    for (const pending of [...this.waiting, ...this.yielding, ...this.running]) pending.abort(closedError());
    await Promise.all([...this.workers].map((worker) => worker.kill()));
  }

  private dispatch(): void {
    for (const queue of [this.waiting, this.yielding]) {
      for (const pending of queue) {
        const reservation = this.running.size < this.slots && this.gate.tryReserve(pending.job.limits.memoryMb);
        if (!reservation) return this.makeRoom();
        queue.delete(pending);
        this.running.add(pending);
        void this.attend(pending, reservation);
      }
    }
  }

  /** Stops as many yielding jobs as others wait for. */
  private makeRoom(): void {
    const running = [...this.running];
    let lacking = this.waiting.size - running.filter(({ settled, displaced }) => settled || displaced).length;
    for (const pending of running.reverse()) {
      if (!pending.yields || pending.settled || pending.displaced || lacking-- <= 0) continue;
      pending.displaced = true;
      pending.worker?.stop();
    }
  }

  private async attend(pending: PoolJob, reservation: Reservation): Promise<void> {
    for (let attempt = 1; !pending.settled; attempt++) {
      const outcome = await this.attempt(pending, reservation);
      if (pending.displaced) break;
      if (!(outcome instanceof Error)) pending.finish(outcome);
      else if (attempt === maxAttempts)
        pending.finish(
          unjudged(pending.job, 'JE', `The judge’s worker died ${attempt} times on this run: ${outcome.message}`),
        );
    }
    reservation.release();
    this.running.delete(pending);
    if (!pending.settled) this.yielding.add(pending);
    pending.displaced = false;
    this.dispatch();
    this.warmUp();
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
    return this.startWorker();
  }

  private startWorker(): WorkerProcess {
    const worker = new WorkerProcess();
    this.workers.add(worker);
    void worker.ended.then(() => this.workers.delete(worker));
    return worker;
  }

  private warmUp(): void {
    if (this.keepers.size === 0 || this.closed) return;
    const ready = this.running.size + this.idle.filter(({ worker }) => worker.alive).length;
    try {
      for (let count = ready; count < Math.min(this.slots, maxWarmed); count++)
        this.idle.unshift({ worker: this.startWorker(), since: Date.now() });
    } catch {
      // The system refused to start a process. The next job will say so.
    }
  }

  private retireIdle(): void {
    if (this.keepers.size > 0) return;
    while (this.idle.length > 0 && Date.now() - this.idle[0].since > idleMs) void this.idle.shift()?.worker.kill();
  }
}
