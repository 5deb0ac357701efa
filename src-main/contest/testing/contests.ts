import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { NewContest } from '../../../src-shared/contract/contest-types.ts';
import { unplayed, type Verdict } from '../../../src-shared/run.ts';
import type { Executor } from '../../executor/executor.ts';
import type { Job, Judged } from '../../judge/job.ts';
import { programFromFiles } from '../../judge/languages/program.ts';
import { type BlobSource, MemoryBlobs } from '../../platform/blobs.ts';
import { unpackBundle } from '../../platform/bundle.ts';
import { lastOf } from '../../platform/progress.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { Contest } from '../contest.ts';
import { judgeQueue } from '../judging/scheduler.ts';
import { standingsOf } from '../results/standings.ts';
import { createContest } from '../setup/create.ts';
import { ensureTeam } from '../setup/teams.ts';
import { addSubmission, type NewSubmission } from '../submissions/submit.ts';

/**
 * Judges a program by what its text says, for tests of all that surrounds the judge. The text has a word for each
 * test, the last repeating: a cost or a verdict. `needs=N` makes it a TLE under a CPU limit below N ms, and
 * with `takes=N` each run is said to have taken N ms.
 */
export class ScriptedExecutor implements Executor {
  slots = 1;
  readonly played: Job[] = [];
  /** While it is set, runs wait for it. */
  gate: Promise<unknown> | undefined;

  async run(job: Job, blobs: BlobSource, signal?: AbortSignal): Promise<Judged> {
    this.played.push(job);
    await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason));
      void Promise.resolve(this.gate).then(() => setImmediate(resolve));
    });
    const text = Buffer.from(unpackBundle(blobs.get(job.players[0].hash))[0].data).toString();
    const words = text
      .trim()
      .split(/\s+/)
      .filter((word) => !word.includes('='));
    const slow = Number(/needs=(\d+)/.exec(text)?.[1]) > job.limits.cpuMs;
    const word = slow ? 'TLE' : (words[Number(job.test.name)] ?? words.at(-1));
    const outcome = /^\d+$/.test(word)
      ? { verdict: 'AC' as const, cost: Number(word), points: 100 }
      : { verdict: word as Verdict };
    const result = { ...unplayed('CE', 'cost' in outcome ? '' : `${word} on ${job.test.name}`, true), ...outcome };
    result.wallMs = Number(/takes=(\d+)/.exec(text)?.[1] ?? 0);
    return { results: [result], replay: job.record ? new Uint8Array(1024) : null, judgedBy: 'script' };
  }

  async close() {}
}

export const judgeAll = (contest: Contest, executor: Executor, signal?: AbortSignal) =>
  lastOf(judgeQueue(contest, executor, signal));

export const threeTests = () => [scratchFolder({ '0.txt': 'a', '1.txt': 'ab', '2.txt': 'abc' })];

/** It is closed when the test ends, unless the test has closed it. */
export function open(file: string, options = { backups: false }) {
  const contest = new Contest(file, options);
  const close = contest.close.bind(contest);
  let closing: Promise<void> | undefined;
  contest.close = () => (closing ??= close());
  onTestFinished(() => contest.close());
  return contest;
}

/** By default it has the one problem `string`, with the tests 0, 1 and 2. */
export async function newContest(settings: Partial<NewContest> = {}) {
  const problems = [{ problem: 'string', testPaths: threeTests() }];
  const file = join(scratchFolder(), 'class.tiltyard');
  return open((await createContest(file, { problems, ...settings }, new ScriptedExecutor())).path);
}

/** Submits a text as the program `<team>.py`. */
export function hand(
  { database }: Contest,
  team: string,
  text: string,
  more: Partial<Pick<NewSubmission, 'at' | 'token' | 'withSamples'>> & { problem?: string } = {},
) {
  const blobs = new MemoryBlobs();
  const program = programFromFiles(`${team}.py`, [{ path: 'main.py', data: Buffer.from(text) }], blobs);
  const problem = more.problem ?? 'string';
  return database.write(() =>
    addSubmission(database, { ...more, team: ensureTeam(database, team).id, problem, program, blobs }),
  );
}

export const places = (contest: Contest, view = {}) =>
  standingsOf(contest, view).rows.map((row) => [row.rank, row.team, row.score]);
