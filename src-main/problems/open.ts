import { existsSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };
import type { Machine } from '../../src-shared/contract/machines.ts';
import { UserError } from '../../src-shared/errors.ts';
import { findGame, games } from '../../src-shared/games/index.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { type Objective, objectiveOf } from '../../src-shared/run.ts';
import type { Statement } from '../../src-shared/statement.ts';
import type { ProblemRef } from '../judge/index.ts';
import { type BlobStore, MemoryBlobs } from '../platform/index.ts';
import type { JobRunner } from './evaluate.ts';
import type { Draft } from './formats/format.ts';
import { packageAt, readPackage } from './formats/index.ts';
import { gameProblem } from './game-problem.ts';
import { packageProblem, storePackage } from './packages/package-problem.ts';
import { exampleRunner, withTimeLimit } from './packages/time-limit.ts';
import type { Problem } from './problem.ts';

/** Where a problem does not say which way is better, the user does, and is told which it is. */
function withObjective(draft: Draft, objective: Objective = 'max'): Draft {
  const { scoring, warnings } = draft.manifest;
  if (!draft.lacksObjective || !scoring) return draft;
  const told =
    objective === 'min'
      ? 'Lower scores are better (min), as you asked.'
      : 'Higher scores are taken to be better (max), unless you choose min. "objective" in tiltyard.yaml settles it.';
  const better = objective === 'min' ? 'lower' : 'higher';
  return {
    ...draft,
    manifest: {
      ...draft.manifest,
      scoring: { ...scoring, better },
      objectiveIsChosen: true,
      warnings: [...warnings, told],
    },
  };
}

/** `--objective` must not pass in silence where it changes nothing. */
function agreeing(problem: Problem, objective: Objective | undefined): Problem {
  if (!objective || objective === objectiveOf(problem.measure)) return problem;
  throw new UserError(
    `${problem.title} says itself that ${problem.measure.better} is better, so the objective cannot be ${objective}. Leave it out.`,
  );
}

/** Opens what a user named: a game's id, or a package's path. `objective` is for a problem that states none. */
export async function openProblem(
  name: string,
  blobs: BlobStore,
  runner: JobRunner,
  signal?: AbortSignal,
  objective?: Objective,
): Promise<Problem> {
  const game = findGame(name.toLowerCase());
  if (game) return agreeing(gameProblem(game, blobs), objective);
  if (!existsSync(name)) {
    const ids = games.map(({ id }) => id).join(', ');
    throw new UserError(
      `There is no problem called "${name}". The games are ${ids}. For a package, give the path of its folder or zip.`,
    );
  }

  const path = packageAt(name);
  const read = await readPackage(path, blobs, signal).catch((error: unknown) => {
    // Most likely a program, in the problem's place.
    if (!(error instanceof UserError && error.message.includes('is not a zip')) || /\.(zip|kpp)$/i.test(path))
      throw error;
    throw new UserError(`${error.message} If it is a program, name the problem first.`);
  });
  const draft = withObjective(read, objective);
  const timed = await withTimeLimit(draft, exampleRunner(draft, runner, { blobs, signal }));
  return agreeing(storePackage(timed, blobs), objective);
}

/** A problem that was opened into these blobs before. Runs nothing. */
export function restoreProblem(ref: ProblemRef, blobs: BlobStore): Problem {
  if (ref.kind === 'package') return packageProblem(ref.hash, blobs);
  const game = findGame(ref.id);
  if (game) return gameProblem(game, blobs);
  throw new UserError('This problem is from a newer Tiltyard. Update this one.');
}

/** The problem that a replay was played on. Unless it is built in, the user has to give its path. */
export function openReplayed(
  { problem }: ReplayHeader,
  path: string | undefined,
  blobs: BlobStore,
  runner: JobRunner,
): Promise<Problem> {
  const name = problem.game ?? path;
  if (name === undefined) throw new UserError(`Choose the package of ${problem.title} too: a replay does not hold it.`);
  return openProblem(packageAt(name), blobs, runner);
}

/** Reads a package for its author, who is told if the name is that of a game. */
export function openDraft(path: string, blobs: BlobStore, signal?: AbortSignal): Promise<Draft> {
  if (findGame(path.toLowerCase()) && !existsSync(path))
    throw new UserError(`${path} is a built-in game. Give the path of a problem package.`);
  return readPackage(path, blobs, signal);
}

/** The versions of the rules that this machine plays by, for another to check with `sharesRules`. */
export function localRules(): Pick<Machine, 'version' | 'rules'> {
  return { version: manifest.version, rules: Object.fromEntries(games.map((game) => [game.id, game.rulesVersion])) };
}

/** Whether a machine would judge this problem as this one does. A package's rules are those of Tiltyard's version. */
export function sharesRules({ version, rules }: Pick<Machine, 'version' | 'rules'>, ref: ProblemRef): boolean {
  return ref.kind === 'game' ? rules[ref.id] === ref.rulesVersion : version === manifest.version;
}

/** Without judging anything, as opening a package may have to. */
export async function packageStatement(path: string, signal?: AbortSignal): Promise<Statement> {
  const blobs = new MemoryBlobs();
  return storePackage((await readPackage(path, blobs, signal)).manifest, blobs).statement();
}
