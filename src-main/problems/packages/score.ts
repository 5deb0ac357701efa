import { formatPoints } from '../../../src-shared/format.ts';
import type { RunResult, Verdict } from '../../../src-shared/run.ts';
import type { Group } from './manifest.ts';

export interface Grade {
  accepted: boolean;
  score: number;
  /** What a grader above it is told. */
  verdict: Verdict;
  /** Why it has no score that can be trusted. */
  fault?: string;
}

/** What the package's grader made of a group's members, which it read as these lines. */
export type Grader = (group: Group, lines: string) => Grade;

export const faulty = (fault: string): Grade => ({ accepted: false, score: 0, verdict: 'JE', fault });
export const rejected: Grade = { accepted: false, score: 0, verdict: 'WA' };
export const gradeOfRun = ({ verdict, points }: RunResult): Grade => ({
  accepted: verdict === 'AC',
  score: points,
  verdict,
});
export const counting = ({ members }: Group): Group['members'] =>
  members.filter((member) => typeof member === 'string' || member.counts);
export const folderOf = ({ name }: Group): string => (name ? `the group ${name}` : 'the whole problem');

const sum = (scores: number[]): number => scores.reduce((total, score) => total + score, 0);
const aggregates: Record<Group['aggregate'], (scores: number[]) => number> = {
  sum,
  avg: (scores) => sum(scores) / scores.length,
  min: (scores) => scores.reduce((a, b) => Math.min(a, b)),
  max: (scores) => scores.reduce((a, b) => Math.max(a, b)),
  product: (scores) => scores.reduce((a, b) => a * b),
};

/** Thirds of 100 have to add up to 100, or equal submissions would not tie. */
export const tidy = (score: number): number => Number(score.toPrecision(13));

export function groupsOf(group: Group): Group[] {
  return [group, ...group.members.flatMap((member) => (typeof member === 'string' ? [] : groupsOf(member)))];
}

export function testsOf(group: Group): string[] {
  return group.members.flatMap((member) => (typeof member === 'string' ? member : testsOf(member)));
}

/** Graders know fewer verdicts than the judge gives. */
const toldAs: Partial<Record<Verdict, Verdict>> = { ILE: 'TLE', MLE: 'RTE', OLE: 'WA' };
const worstFirst: Verdict[] = ['JE', 'CE', 'RTE', 'MLE', 'TLE', 'ILE', 'OLE', 'WA'];

export function byRules(group: Group, seen: Grade[]): Grade {
  const faults = seen.filter(({ accepted }) => !accepted).map(({ verdict }) => verdict);
  const accepted =
    faults.length === 0 || group.accepts === 'always' || (group.accepts === 'any' && faults.length < seen.length);
  const scores = accepted || group.partial ? seen.map(({ score }) => score) : [];
  const worst = group.firstFault ? undefined : worstFirst.find((verdict) => faults.includes(verdict));
  const score = scores.length > 0 ? aggregates[group.aggregate](scores) * (group.scale ?? 1) : 0;
  return {
    accepted: accepted && tidy(score) >= tidy(group.passMark ?? -Infinity),
    score: group.decimals === undefined ? score : Number(tidy(score).toFixed(group.decimals)),
    verdict: accepted ? 'AC' : (worst ?? faults[0]),
  };
}

function inRange(group: Group, grade: Grade): Grade {
  const [least, most] = [group.range?.[0] ?? -Infinity, group.range?.[1] ?? Infinity];
  if (!grade.accepted || (grade.score >= least - 1e-6 && grade.score <= most + 1e-6)) return grade;
  const range = `${least} to ${most}`;
  return faulty(`The score of ${folderOf(group)} is ${formatPoints(grade.score)}, outside its range of ${range}.`);
}

const noGrader: Grader = (group) => faulty(`The package’s grader has not been run on ${folderOf(group)}.`);

/**
 * The grade of every group, by its name. A test without a result counts as rejected. `cuts` are how many members to
 * take of the groups that were not played to their end.
 */
export function gradeGroups(
  root: Group,
  results: ReadonlyMap<string, RunResult>,
  grader = noGrader,
  cuts?: ReadonlyMap<string, number>,
): Map<string, Grade> {
  const groups = new Map(groupsOf(root).map((group) => [group.name, group]));
  const grades = new Map<string, Grade>();

  const gradeTest = (name: string): Grade => {
    const result = results.get(name);
    return result ? gradeOfRun(result) : rejected;
  };

  const combine = (group: Group): Grade => {
    if (!group.requires.every((name) => grade(groups.get(name)).accepted)) return rejected;
    const all = counting(group)
      .slice(0, cuts?.get(group.name))
      .map((member) => (typeof member === 'string' ? gradeTest(member) : grade(member)));
    const firstRejected = all.findIndex(({ accepted }) => !accepted);
    const seen = group.stops && firstRejected >= 0 ? all.slice(0, firstRejected + 1) : all;
    const broken = seen.find(({ fault }) => fault !== undefined);
    if (broken) return broken;
    const unplayed = seen.find(({ verdict }) => verdict === 'CE' || verdict === 'JE');
    if (!group.grader) return unplayed ? byRules(group, seen) : inRange(group, byRules(group, seen));
    if (unplayed) return { ...rejected, verdict: unplayed.verdict };
    const lines = seen.map(({ verdict, score }) => `${toldAs[verdict] ?? verdict} ${tidy(score)}\n`);
    return inRange(group, grader(group, lines.join('')));
  };

  function grade(group: Group | undefined): Grade {
    if (!group) return rejected;
    // It stands as failed meanwhile, which ends a circle of requirements.
    if (!grades.has(group.name)) grades.set(group.name, rejected).set(group.name, combine(group));
    return grades.get(group.name) ?? rejected;
  }

  return new Map([...groups].map(([name, group]) => [name, { ...grade(group), score: tidy(grade(group).score) }]));
}
