// The `scoring:` of the 2023-07 draft, whose `score` was first that of each test, and later that of the whole group.
import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import { tidy } from '../../packages/score.ts';
import type { Tree } from '../tree.ts';
import { type DataFolder, foldersIn, isFolder, testsIn } from './data.ts';
import type { Scoring } from './scoring.ts';

type Graded = (folder: DataFolder, worths: Map<string, Worth>) => { group: Group; best: number };

function groupFor({ name, own }: DataFolder, members: Group['members'], mode: string): Group {
  const requires = own?.scoring?.require_pass ?? own?.scoring?.['require-pass'] ?? own?.require_pass ?? [];
  return {
    ...plainGroup,
    name,
    members,
    aggregate: mode === 'sum' ? 'sum' : 'min',
    partial: mode !== 'pass-fail',
    requires,
  };
}

const bestOf = (mode: string, bests: number[]): number =>
  bests.reduce((a, b) => (mode === 'sum' ? a + b : Math.min(a, b)));

/** Each test is worth its group's `score`, times what the validator gives. */
const byTest: Graded = (folder, worths) => {
  const { score = 1, max_score, aggregation = folder.name === 'secret' ? 'sum' : 'min' } = folder.own?.scoring ?? {};
  const accepted = score === 'unbounded' ? 1 : score;
  const parts = folder.members.map((member) => {
    if (isFolder(member)) return byTest(member, worths);
    worths.set(member.name, { accepted, rejected: 0, given: 'factor' });
    return { group: member.name, best: accepted };
  });
  const group = groupFor(
    folder,
    parts.map((part) => part.group),
    aggregation,
  );
  if (typeof max_score === 'number') return { group: { ...group, range: [0, max_score] }, best: max_score };
  return {
    group,
    best: bestOf(
      aggregation,
      parts.map(({ best }) => best),
    ),
  };
};

/** A group's `score` is its maximum. Those of its members that state none share what the others leave of it. */
function byGroup(folder: DataFolder, worths: Map<string, Worth>, tree: Tree, given = 100): ReturnType<Graded> {
  const { score = given, aggregation = folder.name === 'secret' ? 'sum' : 'pass-fail' } = folder.own?.scoring ?? {};
  const most = score === 'unbounded' ? Infinity : score;
  const stated = folder.members.flatMap((member) => (isFolder(member) ? (member.own?.scoring?.score ?? []) : []));
  const left = stated.reduce<number>((rest, each) => (each === 'unbounded' ? rest : rest - each), most);
  const sharing = folder.members.length - stated.length;
  if (aggregation === 'sum' && left < -1e-6 && (sharing > 0 || folder.own?.scoring?.score !== undefined))
    throw tree.fault(
      `the groups in data/${folder.name} are worth more than its own score of ${most}. Correct its scoring.`,
    );
  if (aggregation === 'pass-fail' && most === Infinity)
    throw tree.fault(`the pass-fail group ${folder.name} has no maximum score. Put a score under its scoring.`);
  const share = aggregation === 'sum' ? left / sharing : most;
  const parts = folder.members.map((member) => {
    if (isFolder(member)) return byGroup(member, worths, tree, share);
    // A validator's score.txt was a share of the test's maximum, and was the score itself by the time of test_group.yaml.
    const isShare = share !== Infinity && tree.has(`data/${folder.name}/testdata.yaml`);
    const given = aggregation === 'pass-fail' ? 'forbidden' : isShare ? 'share' : 'bounded';
    worths.set(member.name, { accepted: share === Infinity ? null : share, rejected: 0, given });
    return { group: member.name, best: share };
  });
  const mode = aggregation === 'pass-fail' && sharing === 0 ? 'sum' : aggregation;
  const group = {
    ...groupFor(
      folder,
      parts.map((part) => part.group),
      mode,
    ),
    partial: aggregation !== 'pass-fail',
  };
  return {
    group,
    best: bestOf(
      mode,
      parts.map(({ best }) => best),
    ),
  };
}

export function draftScoring(data: DataFolder, tree: Tree): Scoring {
  const read = (graded: Graded): Scoring => {
    const worths = new Map<string, Worth>();
    const parts = data.members
      .filter(isFolder)
      .map((top) =>
        top.name === 'secret'
          ? graded(top, worths)
          : { group: { ...plainGroup, name: top.name, members: testsIn(top).map(({ name }) => name) }, best: 0 },
      );
    const best = tidy(
      bestOf(
        'sum',
        parts.map((part) => part.best),
      ),
    );
    const root = { ...plainGroup, name: '', members: parts.map(({ group }) => group) };
    return { root, worths, best: best === Infinity ? null : best };
  };
  const early = read(byTest);
  if (foldersIn(data).some(({ own }) => own?.scoring?.max_score !== undefined)) return early;
  const late = read((folder, worths) => byGroup(folder, worths, tree));
  // Nothing else tells the two apart, and a task is made to give 100.
  return early.best === 100 && late.best !== 100 ? early : late;
}
