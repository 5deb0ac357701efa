// A package's subtasks: the groups whose scores are added up to make its own.
import type { RunResult } from '../../../src-shared/run.ts';
import type { Subtask } from '../../../src-shared/subtasks.ts';
import type { Group } from './manifest.ts';
import { counting, type Grade, testsOf, tidy } from './score.ts';

type Grades = ReadonlyMap<string, Grade>;

/** `grades` are a submission's own, which show where a validator gives more than `best` has. */
function fullOf({ name, range }: Group, best: Grades, grades?: Grades): number | null {
  const grade = best.get(name);
  // A validator whose score is taken as it is may give more than a test's own.
  const isBound =
    grade && !grade.fault && Number.isFinite(grade.score) && grade.score >= (grades?.get(name)?.score ?? 0);
  return range?.[1] ?? (isBound ? grade.score : null);
}

/** Samples are often a group without points, beside the one that holds the subtasks. */
function partsOf(group: Group, isWorthless: (part: Group) => boolean): Group[] {
  const groups = counting(group).filter((member) => typeof member !== 'string');
  const parts = groups.filter((part) => !isWorthless(part));
  if (group.aggregate !== 'sum' && !group.grader && counting(group).length > 1) return [];
  return parts.length === 1 && groups.length === counting(group).length ? partsOf(parts[0], isWorthless) : parts;
}

/** Its first fault, or null while a test before that is not played. */
function verdictOf(group: Group, results: ReadonlyMap<string, RunResult>): Subtask['verdict'] {
  const first = testsOf(group).find((test) => results.get(test)?.verdict !== 'AC');
  return first === undefined ? 'AC' : (results.get(first)?.verdict ?? null);
}

/** `best` are the grades of a submission that is right on every test. Empty where the whole is no such sum. */
export function subtasksOf(
  root: Group,
  results: ReadonlyMap<string, RunResult>,
  grades: Grades,
  best: Grades,
): Subtask[] {
  const short = (name: string): string => name.replace(/^secret\//, '');
  const parts = partsOf(root, (part) => fullOf(part, best, grades) === 0);
  const subtasks = parts.map((group): Subtask => {
    const lacks = group.requires.find((name) => !grades.get(name)?.accepted);
    return {
      name: short(group.name),
      verdict: verdictOf(group, results),
      points: grades.get(group.name)?.score ?? 0,
      full: fullOf(group, best, grades),
      ...(lacks !== undefined && { lacks: short(lacks) }),
    };
  });
  // Points that the package takes away again, as for a failed sample, must not be kept by any rule.
  const sum = tidy(subtasks.reduce((total, { points }) => total + points, 0));
  const slack = root.decimals === undefined ? 1e-6 : 10 ** -root.decimals;
  return Math.abs(sum - (grades.get(root.name)?.score ?? 0)) <= slack ? subtasks : [];
}

/** The groups whose grades `subtasksOf` may read, whatever the results are. */
export function groupsBehindSubtasks(root: Group, best: Grades, canScore: (group: Group) => boolean): Group[] {
  const groups = counting(root).filter((member) => typeof member !== 'string');
  const parts = groups.filter((part) => fullOf(part, best) !== 0);
  const possible = groups.filter((part) => parts.includes(part) || canScore(part));
  const deeper =
    parts.length <= 1 && groups.length === counting(root).length ? (parts.length > 0 ? parts : possible) : [];
  return [...possible, ...deeper.flatMap((part) => groupsBehindSubtasks(part, best, canScore))];
}
