// A package's subtasks: the groups whose scores are added up to make its own.
import { firstFault, type RunResult } from '../../../src-shared/run.ts';
import type { Subtask } from '../../../src-shared/subtasks.ts';
import type { Group } from './manifest.ts';
import { type Grade, testsOf, tidy } from './score.ts';

const counting = ({ members }: Group): Group['members'] =>
  members.filter((member) => typeof member === 'string' || member.counts);

/** `best` are the grades of a submission that is right on every test. Empty where the whole is no such sum. */
export function subtasksOf(
  root: Group,
  results: ReadonlyMap<string, RunResult>,
  grades: ReadonlyMap<string, Grade>,
  best: ReadonlyMap<string, Grade>,
): Subtask[] {
  const fullOf = ({ name, range }: Group): number | null => {
    const grade = best.get(name);
    // A validator whose score is taken as it is may give more than a test's own.
    const isBound =
      grade && !grade.fault && Number.isFinite(grade.score) && grade.score >= (grades.get(name)?.score ?? 0);
    return range?.[1] ?? (isBound ? grade.score : null);
  };
  // Samples are often a group without points, beside the one that holds the subtasks.
  const partsOf = (group: Group): Group[] => {
    const groups = counting(group).filter((member) => typeof member !== 'string');
    const parts = groups.filter((part) => fullOf(part) !== 0);
    if (group.aggregate !== 'sum' && !group.grader && counting(group).length > 1) return [];
    return parts.length === 1 && groups.length === counting(group).length ? partsOf(parts[0]) : parts;
  };
  const short = (name: string): string => name.replace(/^secret\//, '');
  const subtasks = partsOf(root).map((group): Subtask => {
    const lacks = group.requires.find((name) => !grades.get(name)?.accepted);
    return {
      name: short(group.name),
      verdict: firstFault(testsOf(group).flatMap((test) => results.get(test) ?? [])),
      points: grades.get(group.name)?.score ?? 0,
      full: fullOf(group),
      ...(lacks !== undefined && { lacks: short(lacks) }),
    };
  });
  // Points that the package takes away again, as for a failed sample, must not be kept by any rule.
  const sum = tidy(subtasks.reduce((total, { points }) => total + points, 0));
  const slack = root.decimals === undefined ? 1e-6 : 10 ** -root.decimals;
  return Math.abs(sum - (grades.get(root.name)?.score ?? 0)) <= slack ? subtasks : [];
}
