import { existsSync } from 'node:fs';
import { UserError } from '../../src-shared/errors.ts';
import { findGame, games } from '../../src-shared/games/index.ts';
import type { ProblemRef } from '../judge/index.ts';
import type { BlobStore } from '../platform/index.ts';
import { gameProblem } from './game-problem.ts';
import { putJson } from './packages/manifest.ts';
import { packageProblem } from './packages/package-problem.ts';
import { withTimeLimit } from './packages/time-limit.ts';
import type { JobRunner, Problem } from './problem.ts';

export type { JobRunner };

/** Opens what a user named: a game's id, or a package's path. */
export async function openProblem(
  name: string,
  blobs: BlobStore,
  runner: JobRunner,
  signal?: AbortSignal,
): Promise<Problem> {
  const game = findGame(name.toLowerCase());
  if (game) return gameProblem(game, blobs);
  if (!existsSync(name)) {
    const ids = games.map(({ id }) => id).join(', ');
    throw new UserError(
      `There is no problem called "${name}". The games are ${ids}. For a package, give the path of its folder or zip.`,
    );
  }
  // The parsers of YAML and XML are slow to load, and a game needs neither.
  const { readPackage, exampleRunner } = await import('./packages/read.ts');
  const draft = await readPackage(name, blobs, signal);
  return packageProblem(putJson(await withTimeLimit(draft, exampleRunner(draft, blobs, runner, signal)), blobs), blobs);
}

/** A problem that was opened into these blobs before. Runs nothing. */
export function restoreProblem(ref: ProblemRef, blobs: BlobStore): Problem {
  if (ref.kind === 'package') return packageProblem(ref.hash, blobs);
  const game = findGame(ref.id);
  if (game) return gameProblem(game, blobs);
  throw new UserError('This problem is from a newer Tiltyard. Update this one.');
}
