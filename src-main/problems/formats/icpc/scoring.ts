import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import { groupsOf } from '../../packages/score.ts';
import type { Tree } from '../tree.ts';
import type { Config } from './config.ts';
import { type DataFolder, foldersIn, isFolder, testsIn } from './data.ts';
import { draftScoring } from './draft-scoring.ts';

export interface Scoring {
  root: Group;
  /** By the test's name. A test that is not here does not score. */
  worths: Map<string, Worth>;
  /** The score that no submission can beat, if the package says. */
  best: number | null;
}

/** Every folder is a group, which the default grader combines by its flags. */
function legacyScoring(data: DataFolder, config: Config): Scoring {
  const hasGrader = foldersIn(data).some(({ settings }) => settings.grading === 'custom');
  const ignoresSample = data.settings.grading !== 'custom' && data.settings.grader_flags?.includes('ignore_sample');
  const groupOf = (folder: DataFolder): Group => {
    const { grader_flags: flags = [], on_reject = 'break', grading, range } = folder.settings;
    const [least = null, most = null] = range?.map((bound) => (Number.isFinite(bound) ? bound : null)) ?? [];
    const last = <Flag extends string>(...choices: Flag[]): Flag | undefined =>
      flags.findLast((flag): flag is Flag => choices.includes(flag as Flag));
    const mode = last('always_accept', 'worst_error', 'first_error');
    return {
      ...plainGroup,
      name: folder.name,
      members: folder.members.map((member) => (isFolder(member) ? groupOf(member) : member.name)),
      aggregate: last('sum', 'avg', 'min', 'max') ?? 'sum',
      accepts: mode === 'always_accept' ? 'always' : last('accept_if_any_accepted') ? 'any' : 'all',
      partial: false,
      stops: on_reject === 'break',
      counts: folder.name !== 'sample' || !ignoresSample,
      ...(grading === 'custom' && { grader: flags }),
      ...(hasGrader && mode === 'first_error' && { firstFault: true }),
      ...((least ?? most) !== null && { range: [least, most] }),
    };
  };
  const given = config.kinds.has('score') || !config.legacy ? 'taken' : 'ignored';
  const worths = testsIn(data).map(({ name, settings }): [string, Worth] => [
    name,
    { accepted: settings.accept_score ?? 1, rejected: settings.reject_score ?? 0, given },
  ]);
  const best = data.settings.range?.[objectiveOf(config) === 'lower' ? 0 : 1] ?? Infinity;
  return { root: groupOf(data), worths: new Map(worths), best: Number.isFinite(best) ? best : null };
}

/** `secret` holds tests or one level of groups, each with a maximum. Samples never score. */
function boundedScoring(data: DataFolder, tree: Tree): Scoring {
  const worths = new Map<string, Worth>();
  const groupOf = (folder: DataFolder): Group => {
    const names = testsIn(folder).map(({ name }) => name);
    if (folder.name === 'sample') return { ...plainGroup, name: folder.name, members: names };
    const top = folder.name === 'secret';
    const {
      max_score = top ? 100 : 'unbounded',
      score_aggregation: mode = top ? 'sum' : 'pass-fail',
      require_pass = [],
    } = folder.own ?? {};
    const aggregate = mode === 'min' ? 'min' : 'sum';
    const group = {
      ...plainGroup,
      name: folder.name,
      aggregate,
      partial: mode !== 'pass-fail',
      requires: require_pass,
    } as const;
    const groups = top ? folder.members.filter(isFolder).filter((inner) => inner.own) : [];
    if (groups.length > 0) {
      const stray = folder.members.find((member) => !isFolder(member) || !member.own);
      if (stray)
        throw tree.fault(
          `data/${stray.name} is in no group, and data/secret has groups. Move it into a folder with a test_group.yaml.`,
        );
      return { ...group, members: groups.map(groupOf) };
    }
    if (max_score === 'unbounded' && mode === 'pass-fail') {
      throw tree.fault(
        `the pass-fail group ${folder.name} has no maximum score. Put max_score in its test_group.yaml.`,
      );
    }
    // The tests of a pass-fail group share its score, which it pays only if all are accepted.
    const accepted = max_score === 'unbounded' ? null : max_score / (mode === 'min' ? 1 : names.length);
    for (const name of names)
      worths.set(name, { accepted, rejected: 0, given: mode === 'pass-fail' ? 'forbidden' : 'bounded' });
    return { ...group, members: names };
  };

  const tops = data.members.filter(isFolder);
  const root = { ...plainGroup, name: '', members: tops.map(groupOf) };
  const best = tops.find(({ name }) => name === 'secret')?.own?.max_score ?? 100;
  return { root, worths, best: best === 'unbounded' ? null : best };
}

function withCheckedRequirements(scoring: Scoring, tree: Tree): Scoring {
  const groups = groupsOf(scoring.root);
  for (const group of groups) {
    // A package may have no samples to require.
    group.requires = group.requires.filter((name) => name !== 'sample' || groups.some((other) => other.name === name));
    const unknown = group.requires.find((name) => !groups.some((other) => other.name === name && other !== group));
    if (unknown !== undefined)
      throw tree.fault(
        `the group ${group.name} requires "${unknown}", which is not another group. Write it as sample, or as secret/NAME.`,
      );
  }
  return scoring;
}

export function objectiveOf({ grading, scoring }: Config): 'lower' | 'higher' {
  return (grading ?? scoring)?.objective === 'min' ? 'lower' : 'higher';
}

/** Null for a pass-fail problem. */
export function readScoring(data: DataFolder, config: Config, tree: Tree): Scoring | null {
  const uses = (...keys: string[]): boolean => foldersIn(data).some(({ own }) => keys.some((key) => own && key in own));
  if (!config.kinds.has('scoring') && !config.kinds.has('score')) {
    if (uses('max_score', 'accept_score', 'scoring'))
      tree.warnings.add('The test groups have scores, which have no effect: problem.yaml lacks "type: scoring".');
    return null;
  }
  const modern = ['max_score', 'score_aggregation'].find((key) => uses(key));
  const newer = uses('scoring') ? 'scoring' : modern;
  const isCustom = foldersIn(data).some(({ own }) => own?.grading === 'custom');
  const rival =
    newer === 'scoring' && modern ? modern : isCustom ? 'grading: custom' : uses('accept_score') && 'accept_score';
  if (newer && rival)
    throw tree.fault(
      `its groups are scored both by "${newer}" and by "${rival}", which belong to different versions of the format. Keep one.`,
    );
  // Packages in the drafts of 2025-09 often keep the legacy keys.
  if (!newer && (config.legacy || uses('grader_flags', 'accept_score', 'on_reject', 'range', 'grading')))
    return legacyScoring(data, config);
  return withCheckedRequirements(newer === 'scoring' ? draftScoring(data, tree) : boundedScoring(data, tree), tree);
}
