import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import type { QueueState } from '../../../src-shared/contract/contest-types.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import type { Executor } from '../../executor/index.ts';
import type { Problem } from '../../problems/index.ts';
import {
  claimNext,
  countWaiting,
  isPaused,
  type JudgeRow,
  lastRunId,
  markAlive,
  nextInQueue,
  readIdentity,
  readJudges,
  removeJudge,
} from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { type PlannedRun, Task } from './judgement.ts';
import { heartbeatMs, isGone } from './liveness.ts';
import { queueState } from './queue.ts';
import { isTrusted, trust } from './trust.ts';

const tickMs = 500;

/**
 * Judges a contest's queue in the background, once the contest is trusted. Any number of processes may do so at
 * once: each claims a submission in the file before it plays it, and takes over the claims of one that has died.
 */
export class Scheduler {
  /** How many of the executor's slots to leave to others, as long as one remains. */
  spareSlots = 0;
  private readonly contest: Contest;
  private readonly executor: Executor;
  private readonly id = randomUUID();
  private readonly tasks = new Set<Task>();
  private readonly underWay = new Set<Promise<void>>();
  private readonly problems = new Map<number, Problem>();
  private readonly timer: NodeJS.Timeout;
  private readonly unsubscribe: () => void;
  private trusted: boolean;
  private stopped = false;
  private failure: unknown = null;
  private lastBeat = 0;
  /** The last run from before the queue was last empty, which is where progress is counted from. */
  private idleAtRun: number;
  private afterStep: (() => void) | undefined;

  constructor(contest: Contest, executor: Executor) {
    this.contest = contest;
    this.executor = executor;
    this.trusted = isTrusted(contest.file, readIdentity(contest.database).id);
    this.idleAtRun = lastRunId(contest.database);
    this.timer = setInterval(() => this.step(), tickMs);
    this.unsubscribe = contest.subscribe((topics) => topics.includes('queue') && this.step());
    this.step();
  }

  /** The user has asked for this contest's programs to run. It also tries again after a failure. */
  allow(): void {
    trust(this.contest.file, readIdentity(this.contest.database).id);
    this.trusted = true;
    if (this.failure !== null) this.release();
    this.failure = null;
    this.step();
    this.contest.announce(['queue']);
  }

  /** Why judging has stopped, if it has. */
  get error(): string | null {
    return this.failure === null ? null : messageOf(this.failure);
  }

  state(): QueueState {
    const state = queueState(this.contest, this.idleAtRun);
    const { error } = this;
    return { ...state, error, state: !this.trusted ? 'untrusted' : error ? 'paused' : state.state };
  }

  /** Settles when nothing waits, in any process. It is rejected if the queue cannot go on. */
  drained(): Promise<void> {
    const { database } = this.contest;
    return new Promise((resolve, reject) => {
      this.afterStep = () => {
        if (this.failure !== null) reject(this.failure);
        else if (countWaiting(database) === 0) resolve();
        else if (isPaused(database) && this.underWay.size === 0) {
          reject(new UserError('The queue is paused. Resume it with "tiltyard contest queue FILE resume".'));
        }
      };
      this.step();
    });
  }

  /** Stops the runs under way, and gives their submissions back to the queue. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    this.unsubscribe();
    this.dropTasks();
    await Promise.all(this.underWay);
    try {
      this.release();
    } catch {
      // The next judge sees that this process is gone.
    }
  }

  private step(): void {
    if (this.stopped) return;
    this.guarded(() => this.trusted && this.advance());
    this.afterStep?.();
  }

  private guarded(work: () => unknown): void {
    if (this.failure !== null) return;
    try {
      work();
    } catch (error) {
      this.failure = error;
      this.dropTasks();
      this.contest.announce(['queue']);
    }
  }

  private advance(): void {
    const { database } = this.contest;
    this.dropTasks((task) => !task.isHeld());
    if (this.tasks.size === 0 && countWaiting(database) === 0) {
      this.idleAtRun = lastRunId(database);
      return;
    }
    if (this.tasks.size > 0 && Date.now() - this.lastBeat > heartbeatMs)
      this.write(() => markAlive(database, this.beat()));
    if (isPaused(database)) return this.underWay.size === 0 ? this.release() : undefined;
    for (const other of readJudges(database)) {
      if (other.id !== this.id && isGone(other)) this.write(() => removeJudge(database, other.id));
    }
    while (this.underWay.size < Math.max(1, this.executor.slots - this.spareSlots)) {
      const task = [...this.tasks].find(({ todo }) => todo.length > 0);
      const run = task?.todo.shift();
      if (task && run) this.play(task, run);
      else if (nextInQueue(database) === undefined) return;
      else this.write(() => this.claim());
    }
  }

  private claim(): void {
    // Under the lock, so that one that was just taken away is not held twice.
    this.dropTasks((task) => !task.isHeld());
    const judgement = claimNext(this.contest.database, this.beat());
    const task = judgement && Task.begin(this.contest.database, judgement, this.problems);
    if (task) this.tasks.add(task);
  }

  private play(task: Task, run: PlannedRun): void {
    const { signal } = task.stop;
    const playing = this.executor
      .run(run.job, this.contest.blobs, signal)
      .then(
        (judged) => () => task.record(run, judged),
        (error: unknown) => () => {
          throw error;
        },
      )
      .then((conclude) => {
        this.underWay.delete(playing);
        if (!signal.aborted) this.guarded(conclude);
        this.step();
      });
    this.underWay.add(playing);
  }

  private dropTasks(which: (task: Task) => boolean = () => true): void {
    for (const task of [...this.tasks].filter(which)) {
      task.stop.abort();
      this.tasks.delete(task);
    }
  }

  private release(): void {
    const { database } = this.contest;
    this.dropTasks();
    if (readJudges(database).some(({ id }) => id === this.id)) this.write(() => removeJudge(database, this.id));
  }

  private beat(): JudgeRow {
    return { id: this.id, host: hostname(), pid: process.pid, seenAt: (this.lastBeat = Date.now()) };
  }

  /** Claims are worth nothing after a power cut, so they do not wait for the disk. */
  private write(work: () => void): void {
    this.contest.database.write(work, { durable: false });
  }
}

/** Judges all that waits, for a user who has asked for just that. A signal stops it early, and loses nothing. */
export async function judgeAll(
  contest: Contest,
  executor: Executor,
  { onProgress, signal }: { onProgress?: (state: QueueState) => void; signal?: AbortSignal } = {},
): Promise<void> {
  const judge = new Scheduler(contest, executor);
  const progress = onProgress && setInterval(() => onProgress(judge.state()), 200);
  try {
    judge.allow();
    await Promise.race([judge.drained(), ...(signal ? [once(signal, 'abort')] : [])]);
  } finally {
    clearInterval(progress);
    await judge.stop();
  }
}
