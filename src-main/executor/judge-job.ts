import { messageOf } from '../../src-shared/errors.ts';
import { isolation, type Job, type Judged, Refusal } from '../judge/index.ts';
import { judgeGame } from './judge-game.ts';
import type { Workbench } from './protocol.ts';
import { judgedBy, unjudged } from './unjudged.ts';

/** Does a job inside a worker. Every failure becomes a verdict. */
export async function judgeJob(job: Job, bench: Workbench): Promise<Judged> {
  try {
    if (job.problem.kind === 'game') return { ...(await judgeGame(job, job.problem, bench)), judgedBy };
    // A worker that plays only games starts sooner without it.
    const { judgePackage } = await import('../problems/tasks/judge.ts');
    return { ...(await judgePackage(job, job.problem.hash, bench.blobs)), judgedBy };
  } catch (error) {
    const { isolated } = await isolation(job.portable);
    if (error instanceof Refusal) return unjudged(error.verdict, error.message, isolated);
    return unjudged('JE', `The judge failed: ${messageOf(error)}`, isolated);
  }
}
