import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import type { Tree } from '../tree.ts';
import type { Element } from './xml.ts';

const maxPoints = 1e9;

/** The groups and what each test is worth, in the order of `names`. Null where nothing has points. */
export function readScoring(
  tree: Tree,
  testset: Element,
  names: string[],
  percent: boolean,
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

  if (tests.every((test) => test.points === 0)) return null;
  return {
    root: { ...plainGroup, name: '', members: groups },
    worths: tests.map(({ points }) => ({ accepted: points, rejected: 0, given: percent ? 'percent' : 'taken' })),
  };
}
