import { siteLimits } from '../../../src-shared/contract/site-types.ts';
import type { TrialUpload } from '../../../src-shared/contract/site.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { unplayed } from '../../../src-shared/run.ts';
import type { Executor } from '../../executor/index.ts';
import type { Job, Judged } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import { hints, type Received, tooLarge } from '../../site/index.ts';
import {
  type Database,
  finishTrial,
  insertTrial,
  isPaused,
  readTrialOrder,
  StagedBlobs,
  StoredBlobs,
  type TrialOrder,
  trialWithToken,
  waitingTrials,
} from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { findProblem } from '../find.ts';
import { reopenProblem } from '../setup/problems.ts';

/** A trial's test is a sample or the team's own text. No way leads from here to a secret one. */
function jobOf(database: Database, order: TrialOrder): { job: Job; blobs: BlobSource } {
  const blobs = new StagedBlobs(new StoredBlobs(database));
  blobs.put(order.bundle);
  const { problem, setup } = reopenProblem(database, findProblem(database, order.problem), blobs);
  const found =
    order.ownTest === null
      ? problem.samples().find(({ name }) => name === order.test)
      : problem.readTest(order.test, Buffer.from(order.ownTest));
  if (!found) throw new UserError('This problem has no such sample.');
  const test = { name: found.name, hash: found.hash };
  return {
    job: { problem: setup.ref, program: order.program, test, limits: setup.limits, portable: false, record: true },
    blobs,
  };
}

/** Returns the trial's id. A team has one waiting at a time, so first come, first served is fair. */
export function orderTrial(database: Database, team: string, upload: TrialUpload, received: Received): number {
  const { program, blobs } = received;
  const test =
    'sample' in upload.test
      ? { test: upload.test.sample, ownTest: null }
      : { test: 'Your test', ownTest: upload.test.text };
  if (Buffer.byteLength(test.ownTest ?? '') > siteLimits.testBytes) throw new UserError(tooLarge);
  const order = { problem: upload.problem, program, bundle: blobs.get(program.hash), ...test };
  // A test that cannot be read is refused now, and not after a wait.
  jobOf(database, order);
  return database.write(() => {
    const earlier = trialWithToken(database, team, upload.token);
    if (earlier !== undefined) return earlier;
    if (waitingTrials(database).some((trial) => trial.team === team)) {
      throw new UserError('A team has one trial run at a time. Wait for your last one to finish.');
    }
    return insertTrial(database, team, upload.token, order, siteLimits.trialsKept);
  });
}

/** Plays trial runs on a share of the executor, beside the submissions, so that neither waits for the other. */
export class TrialRunner {
  private readonly contest: Contest;
  private readonly executor: Executor;
  private readonly underWay = new Map<number, Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(contest: Contest, executor: Executor) {
    this.contest = contest;
    this.executor = executor;
  }

  /** Starts what there is room for. */
  step(): void {
    const { database } = this.contest;
    if (this.stopping.signal.aborted || isPaused(database)) return;
    for (const { id } of waitingTrials(database)) {
      if (this.underWay.size >= Math.ceil(this.executor.slots / 4)) return;
      if (this.underWay.has(id)) continue;
      // If its result cannot be stored, it still waits, and is played again.
      const playing = this.play(id).catch(() => {});
      this.underWay.set(
        id,
        playing.finally(() => this.underWay.delete(id)),
      );
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.underWay.values());
  }

  private async play(id: number): Promise<void> {
    const { database } = this.contest;
    let judged: Omit<Judged, 'judgedBy'>;
    try {
      const { job, blobs } = jobOf(database, readTrialOrder(database, id));
      judged = await this.executor.run(job, blobs, this.stopping.signal);
    } catch (error) {
      if ((error as Error).name === 'AbortError') return;
      judged = { result: unplayed('JE', messageOf(error), true), replay: null };
    }
    if (judged.result.verdict === 'JE') {
      console.error(`A trial run met a judge error. ${judged.result.message}`);
      judged = { result: { ...judged.result, message: hints.JE }, replay: null };
    }
    database.write(() => finishTrial(database, id, judged), { durable: false });
  }
}
