import { counted, formatPoints } from '../../../../src-shared/format.ts';
import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import { type OwnSettings, ownSettingsFile } from '../own-settings.ts';
import { some, type Tree } from '../tree.ts';
import { groupKey, groupsOf, numberOf, type Pair } from './pairing.ts';

export interface FolderScoring {
  /** Null for pass-fail. */
  root: Group | null;
  worths: Map<string, Worth>;
  /** For the user. */
  told: string;
}

/** A group's stated points, or else its tests' equal shares of what the stated ones leave. */
function pointsOfGroups(tree: Tree, groups: Map<string, Pair[]>, settings: OwnSettings): Map<string, number> {
  const stated = new Map<string, number>();
  for (const [given, points] of Object.entries(settings.groups ?? {})) {
    const name = [...groups.keys()].find((other) => groupKey(other) === groupKey(given));
    if (!name)
      throw tree.fault(
        `${ownSettingsFile} gives points to the group "${given}", and the groups are: ${some([...groups.keys()].filter(Boolean)) || 'none'}.`,
      );
    stated.set(name, points);
  }
  const sum = [...stated.values()].reduce((total, points) => total + points, 0);
  const others = [...groups].reduce((count, [name, tests]) => count + (stated.has(name) ? 0 : tests.length), 0);
  const left = (settings.points ?? (others > 0 ? 100 : sum)) - sum;
  if (left < -1e-9 || (others === 0 && left > 1e-9))
    throw tree.fault(
      `the groups' points in ${ownSettingsFile} add up to ${formatPoints(sum)}, and the problem has ${formatPoints(sum + left)}.`,
    );
  return new Map([...groups].map(([name, tests]) => [name, stated.get(name) ?? (left * tests.length) / others]));
}

export function scoreFolder(tree: Tree, pairs: Pair[], settings: OwnSettings): FolderScoring {
  const secret = pairs.filter(({ sample }) => !sample);
  if (settings.scoring === 'pass-fail') {
    const whole: Worth = { accepted: 100, rejected: 0, given: 'share' };
    return { root: null, worths: new Map(pairs.map(({ name }) => [name, whole])), told: 'All have to pass.' };
  }
  const found = groupsOf(secret);
  const numbered = groupsOf(secret, numberOf);
  const stated = Object.keys(settings.groups ?? {});
  const byNumber = found.size === 1 && stated.length > 0 && stated.every((name) => /^\d+$/.test(name));
  const groups = byNumber ? numbered : found.size > 1 || stated.length > 0 ? found : new Map([['', secret]]);
  const mayBeGrouped = groups.size === 1 && numbered.size > 1 && numbered.size < secret.length;
  const points = pointsOfGroups(tree, groups, settings);
  const worths = new Map<string, Worth>();
  const members = [...groups].flatMap<Group | string>(([name, tests]) => {
    for (const test of tests)
      worths.set(test.name, { accepted: (points.get(name) ?? 0) / tests.length, rejected: 0, given: 'share' });
    const names = tests.map((test) => test.name);
    return name === '' ? names : { ...plainGroup, name, members: names, partial: settings.scoring === 'tests' };
  });
  const samples = pairs.filter(({ sample }) => sample).map(({ name }) => name);
  if (samples.length > 0) members.unshift({ ...plainGroup, name: 'samples', members: samples, counts: false });

  const each = (name: string): string => formatPoints((points.get(name) ?? 0) / (groups.get(name)?.length ?? 1));
  const named = [...groups].filter(([name]) => name !== '');
  const listed = some(
    named.map(
      ([name, tests]) => `${name} (${counted(tests.length, 'test')}, ${formatPoints(points.get(name) ?? 0)} points)`,
    ),
    12,
  );
  const told = [
    named.length > 0 && `The groups are ${listed}.`,
    named.length > 0 && settings.scoring !== 'tests' && 'A group scores only if all its tests pass.',
    groups.has('') && `Each ${named.length > 0 ? 'other ' : ''}test is worth ${each('')} points.`,
    mayBeGrouped &&
      `If tests of one number are a group, give the groups points in ${ownSettingsFile}, as "groups: { 1: 30, 2: 70 }".`,
  ];
  return { root: { ...plainGroup, name: '', members }, worths, told: told.filter(Boolean).join(' ') };
}
