import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import type { Tree } from '../tree.ts';
import type { Element } from './xml.ts';

const maxPoints = 1e9;

/**
 * The groups and what each test is worth, in the order of `names`. Null where nothing has points, unless `shared` asks
 * for 100 points to be shared equally then.
 */
export function readScoring(
  tree: Tree,
  testset: Element,
  names: string[],
  { percent, shared }: { percent: boolean; shared: boolean },
): { root: Group; worths: Worth[] } | null {
  const elements = testset.all('tests/test');
  const tests = names.map((name, index) => ({
    name,
    group: elements[index]?.get('@group') ?? '',
    points: elements[index]?.number('@points', 0, maxPoints) ?? 0,
  }));
  const declared = new Map(testset.all('groups/group').map((group) => [group.get('@name'), group]));
  const byGroup = Map.groupBy(tests, (test) => test.group);

  const groups = [...byGroup].map(([name, members]): Group => {
    const element = declared.get(name);
    const whole = element?.get('@points-policy') === 'complete-group';
    const stated = element?.number('@points', 0, maxPoints);
    const sum = members.reduce((total, test) => total + test.points, 0);
    // A group's own points are shared among its tests.
    if (stated && (whole || sum === 0) && stated !== sum) {
      for (const test of members) test.points = sum > 0 ? (test.points * stated) / sum : stated / members.length;
    }
    const needs = element?.all('dependencies/dependency').map((dependency) => dependency.get('@group')) ?? [];
    const unknown = needs.find((other) => !byGroup.has(other) && !declared.has(other));
    if (unknown !== undefined)
      throw tree.fault(`the group ${name} depends on "${unknown}", which problem.xml does not have.`);
    const requires = needs.filter((other) => byGroup.has(other) && other !== name).map((other) => `group ${other}`);
    return {
      ...plainGroup,
      name: `group ${name}`,
      members: members.map((test) => test.name),
      partial: !whole,
      requires,
    };
  });

  const unstated = tests.every((test) => test.points === 0);
  if (unstated && !shared) return null;
  const share = 100 / tests.length;
  if (unstated)
    tree.warnings.add(
      `The checker gives points, and the tests state none, so each test is worth ${Number(share.toPrecision(4))}. To change that, give them points in problem.xml.`,
    );
  // More than a share would rank a partly right output above a right one.
  const given = percent ? 'percent' : unstated ? 'bounded' : 'taken';
  return {
    root: { ...plainGroup, name: '', members: groups },
    worths: tests.map(({ points }) => ({ accepted: unstated ? share : points, rejected: 0, given })),
  };
}
