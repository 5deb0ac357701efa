import { UserError } from '../../src-shared/errors.ts';
import { findGame, games } from '../../src-shared/games/index.ts';
import type { Job, Judged, ProblemRef } from '../judge/job.ts';
import type { BlobSource, BlobStore } from '../platform/blobs.ts';
import { gameProblem } from './game-problem.ts';
import type { Problem } from './problem.ts';

/** Opening a package may have to run its example submissions, to derive a time limit. An executor is such a runner. */
export interface JobRunner {
  run(job: Job, blobs: BlobSource, signal?: AbortSignal): Promise<Judged>;
}

/** Opens what a user named: a game's id, or a package's path. */
export async function openProblem(name: string, blobs: BlobStore, runner: JobRunner): Promise<Problem> {
  void runner;
  const game = findGame(name.toLowerCase());
  if (game) return gameProblem(game, blobs);
  throw new UserError(`There is no problem called "${name}". The games are ${games.map(({ id }) => id).join(', ')}.`);
}

/** A problem that was opened into these blobs before. Runs nothing. */
export function restoreProblem(ref: ProblemRef, blobs: BlobStore): Problem {
  const game = ref.kind === 'game' && findGame(ref.id);
  if (game) return gameProblem(game, blobs);
  throw new UserError('This problem is from a newer Tiltyard. Update this one.');
}
