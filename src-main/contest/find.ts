import { UserError } from '../../src-shared/errors.ts';
import type { Group, Team } from '../../src-shared/standings/facts.ts';
import type { BlobStore } from '../platform/index.ts';
import { type Problem, restoreProblem } from '../problems/index.ts';
import type { Database, Setup, StoredProblem, SubmissionRow } from '../store/index.ts';
import * as store from '../store/index.ts';

/** By its id, in any letter case. */
export function findProblem(database: Database, id: string): StoredProblem {
  const problems = store.readProblems(database);
  const found = problems.find((p) => p.id === id) ?? problems.find((p) => store.nameKey(p.id) === store.nameKey(id));
  if (found) return found;
  throw new UserError(`This contest has no problem "${id}". It has ${problems.map((p) => p.id).join(', ')}.`);
}

/** The problem behind a contest's. What it makes goes into `blobs`, which by default leave the file as it is. */
export function reopenProblem(
  database: Database,
  stored: StoredProblem,
  blobs: BlobStore = new store.StagedBlobs(new store.StoredBlobs(database)),
): { problem: Problem; setup: Setup; blobs: BlobStore } {
  if (stored.setup === null) throw new UserError(`${stored.id} was imported without its tests and its statement.`);
  const setup = store.readSetup(database, stored.setup);
  return { problem: restoreProblem(setup.ref, blobs), setup, blobs };
}

/** To ask what it offers. Null if it was imported without tests, is damaged, or is from a newer Tiltyard. */
export function playableProblem(database: Database, stored: StoredProblem): Problem | null {
  try {
    return reopenProblem(database, stored).problem;
  } catch (error) {
    // A disk that fails is the whole contest's trouble. A problem that is damaged is only its own.
    if (error instanceof UserError && error.cause) throw error;
    return null;
  }
}

export function teamNamed(database: Database, name: string): Team | undefined {
  const teams = store.teamsByName(database, name);
  const exact = teams.length > 1 ? teams.filter((team) => team.name === name) : teams;
  if (teams.length === 0 || exact.length === 1) return exact[0];
  const ids = teams.map((team) => team.id).join(', ');
  throw new UserError(`Several teams are called "${name}": those with the ids ${ids}. Rename all but one.`);
}

export function findTeam(database: Database, id: string): Team {
  const team = store.teamById(database, id);
  if (team) return team;
  throw new UserError(`This contest has no team "${id}". "tiltyard contest team FILE" lists its teams.`);
}

/** As a person types it: a name, or else an id. */
export function findTeamByNameOrId(database: Database, text: string): Team {
  return teamNamed(database, text) ?? findTeam(database, text);
}

export function groupCalled(groups: readonly Group[], text: string): Group | undefined {
  return groups.find(({ id }) => id === text) ?? groups.find(({ name }) => store.nameKey(name) === store.nameKey(text));
}

export function findSubmission(database: Database, id: number): SubmissionRow {
  const submission = store.readSubmission(database, id);
  if (submission) return submission;
  throw new UserError(`This contest has no submission ${id}. "tiltyard contest submissions FILE" lists them.`);
}
