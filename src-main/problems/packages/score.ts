import type { RunResult } from '../../../src-shared/run.ts';
import type { Group } from './manifest.ts';

export interface Grade {
  accepted: boolean;
  score: number;
}

const sum = (scores: number[]): number => scores.reduce((total, score) => total + score, 0);
const aggregates: Record<Group['aggregate'], (scores: number[]) => number> = {
  sum,
  avg: (scores) => sum(scores) / scores.length,
  min: (scores) => scores.reduce((a, b) => Math.min(a, b)),
  max: (scores) => scores.reduce((a, b) => Math.max(a, b)),
};

/** Thirds of 100 have to add up to 100, or equal submissions would not tie. */
export const tidy = (score: number): number => Number(score.toPrecision(13));

export function groupsOf(group: Group): Group[] {
  return [group, ...group.members.flatMap((member) => (typeof member === 'string' ? [] : groupsOf(member)))];
}

export function testsOf(group: Group): string[] {
  return group.members.flatMap((member) => (typeof member === 'string' ? member : testsOf(member)));
}

/** The grade of every group, by its name. A test without a result counts as rejected. */
export function gradeGroups(root: Group, results: ReadonlyMap<string, RunResult>): Map<string, Grade> {
  const groups = new Map(groupsOf(root).map((group) => [group.name, group]));
  const grades = new Map<string, Grade>();
  const failed = { accepted: false, score: 0 };

  const gradeTest = (name: string): Grade => {
    const result = results.get(name);
    return result ? { accepted: result.verdict === 'AC', score: result.points } : failed;
  };

  const combine = (group: Group): Grade => {
    if (!group.requires.every((name) => grade(groups.get(name)).accepted)) return failed;
    const all = group.members
      .filter((member) => typeof member === 'string' || member.counts)
      .map((member) => (typeof member === 'string' ? gradeTest(member) : grade(member)));
    const firstRejected = all.findIndex(({ accepted }) => !accepted);
    const seen = group.stops && firstRejected >= 0 ? all.slice(0, firstRejected + 1) : all;
    const accepted =
      firstRejected < 0 || group.accepts === 'always' || (group.accepts === 'any' && seen.some((one) => one.accepted));
    const scores = accepted || group.partial ? seen.map(({ score }) => score) : [];
    return { accepted, score: scores.length > 0 ? aggregates[group.aggregate](scores) : 0 };
  };

  function grade(group: Group | undefined): Grade {
    if (!group) return failed;
    // It stands as failed meanwhile, which ends a circle of requirements.
    if (!grades.has(group.name)) grades.set(group.name, failed).set(group.name, combine(group));
    return grades.get(group.name) ?? failed;
  }

  return new Map([...groups].map(([name, group]) => [name, { ...grade(group), score: tidy(grade(group).score) }]));
}
