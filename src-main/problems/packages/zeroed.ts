import { counted } from '../../../src-shared/format.ts';
import type { RunResult } from '../../../src-shared/run.ts';
import type { Group, Manifest } from './manifest.ts';
import { folderOf, type Grade, testsOf } from './score.ts';

/** Which rule left a submission with nothing, though some of its tests scored. Empty if none did. */
export function whyZero(
  root: Group,
  protocol: Manifest['protocol'],
  results: ReadonlyMap<string, RunResult>,
  grades: ReadonlyMap<string, Grade>,
): string {
  const nameOf = (member: Group | string): string => (typeof member === 'string' ? member : member.name);
  const testsIn = (member: Group | string): string[] => (typeof member === 'string' ? [member] : testsOf(member));
  const isLost = (test: string): boolean => results.get(test)?.verdict !== 'AC';
  const earned = (member: Group | string): boolean =>
    testsIn(member).some((test) => (results.get(test)?.points ?? 0) > 0);
  const isRejected = (member: Group | string): boolean =>
    typeof member === 'string' ? isLost(member) : !grades.get(member.name)?.accepted;
  // Only in the legacy ICPC format can the whole be lost.
  const isLegacy = !root.partial;
  const setting = (legacy: string, modern: string): string =>
    protocol === 'icpc' ? ` (${isLegacy ? legacy : modern})` : '';

  function explain(group: Group): string[] {
    const members = group.members.filter((member) => typeof member === 'string' || member.counts);
    if (group.scale === 0 || grades.get(group.name)?.score !== 0 || !members.some(earned)) return [];
    const where = folderOf(group);
    const unmet = group.requires.find((name) => !grades.get(name)?.accepted);
    if (unmet !== undefined) return [`${where} requires ${unmet}, which is not passed${setting('', 'require_pass')}`];
    const rejected = members.find(isRejected);
    const test = rejected && (testsIn(rejected).find(isLost) ?? nameOf(rejected));
    const later = rejected ? members.slice(members.indexOf(rejected) + 1) : [];
    const scoring = members.filter((member) => typeof member !== 'string' && grades.get(member.name)?.score);
    const inner = members.flatMap((member) => (typeof member === 'string' ? [] : explain(member)));
    if (inner.length > 0 && scoring.length === 0) return inner;
    if (test && group.stops && later.some(earned))
      return [`${test} fails, and ${where} stops at its first failure (on_reject: break)`];
    if (group.grader) return [`the package’s grader gives nothing to ${where}`];
    if (test && !group.partial && isRejected(group)) {
      const rule = setting('no accept_if_any_accepted in grader_flags', 'pass-fail');
      return [`${test} fails, and ${where} scores only if all of it is accepted${rule}`];
    }
    const lowest = `${where} gets the lowest score among its parts${setting('grader_flags: min', 'min')}`;
    const lost = members.flatMap(testsIn).find(isLost);
    return group.aggregate === 'min' ? [lost ? `${lost} fails, and ${lowest}` : lowest] : [];
  }

  const [cause, ...others] = explain(root);
  const more = others.length > 0 ? ` Such rules take the points of ${counted(others.length, 'other group')} too.` : '';
  return cause ? `The total is 0, since ${cause}.${more}` : '';
}
