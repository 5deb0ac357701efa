import type { Random } from '../../../src-shared/games/random.ts';
import { type RunResult, unplayed, type Verdict } from '../../../src-shared/run.ts';
import type { Job, Judged } from '../../judge/job.ts';
import type { BlobSource, BlobStore } from '../../platform/blobs.ts';
import { type Group, type Manifest, plainGroup, plainManifest, putTest } from '../packages/manifest.ts';
import { storePackage } from '../packages/package-problem.ts';
import { groupsOf } from '../packages/score.ts';

const tool = { name: 'tool', hash: '0'.repeat(64) };

/** A package with any of the ways to score that a format can give, and a maker of one program's results on it. */
export function randomPackage(random: Random, blobs: BlobStore) {
  const pick = <Value>(...values: Value[]): Value => values[random.below(values.length)];
  const oneIn = (count: number) => random.below(count) === 0;
  const [hasGrader, hasChecker, isScored] = [oneIn(4), oneIn(3), !oneIn(6)];
  const names: string[] = [];
  const test = () => (names.length > 0 && oneIn(8) ? pick(...names) : names[names.push(String(names.length)) - 1]);
  const group = (name: string, depth: number): Group => ({
    ...plainGroup,
    name,
    members: Array.from({ length: 2 + random.below(2) }, (_, index) =>
      depth === 0 || (depth === 1 && oneIn(5)) ? group(`${name}g${index}`, depth + 1) : test(),
    ),
    aggregate: depth === 0 && !oneIn(4) ? 'sum' : pick('sum', 'min', 'min', 'product', 'avg', 'max'),
    accepts: pick('all', 'all', 'all', 'any', 'always'),
    partial: depth === 0 ? !oneIn(4) : oneIn(2),
    stops: oneIn(4),
    counts: name !== 'g0' || !oneIn(4),
    ...(hasGrader && oneIn(2) && { grader: [] }),
    ...(oneIn(3) && { firstFault: true }),
    ...(oneIn(3) && depth > 0 && { scale: pick(0, 10, 25) }),
    ...(oneIn(8) && { passMark: 2 }),
  });
  const root = group('', 0);
  const inner = groupsOf(root).slice(1);
  for (const each of inner) if (oneIn(4)) each.requires = [pick(...inner).name];

  const given = hasChecker ? pick('taken' as const, 'share' as const) : 'ignored';
  const worths = names.map(() => ({ accepted: pick(0, 1, 1, 2), rejected: oneIn(20) ? 1 : 0, given }));
  const options = { args: [], validatorArgs: [], worth: null };
  const tests = names.map((name, index) => {
    const input = blobs.put(Buffer.from(name));
    const worth = isScored ? worths[index] : null;
    return { name, sample: false, hash: putTest({ ...options, worth, input, answer: input, files: null }, blobs) };
  });
  const manifest: Manifest = {
    ...plainManifest,
    id: 'random',
    title: 'Random',
    limits: { cpuMs: 1000, memoryMb: 256 },
    outputBytes: 1,
    include: {},
    protocol: 'icpc',
    interactor: null,
    checkers: hasChecker ? [tool] : [],
    validatorLimits: { cpuMs: null, memoryMb: 256, outputBytes: 1 },
    scoring: isScored ? { better: oneIn(8) ? 'lower' : 'higher', root, ...(hasGrader && { grader: tool }) } : null,
    tests,
    usual: options,
    statement: tool.hash,
    warnings: [],
  };

  function results(): RunResult[] {
    const faultEvery = pick(2, 4, 8, 1000);
    return worths.map(({ accepted, rejected }) => {
      const verdict = oneIn(faultEvery) ? pick<Verdict>('WA', 'TLE', 'RTE', 'MLE') : 'AC';
      const share = hasChecker ? pick(1, 1, 0.5, given === 'taken' ? 3 : 0) : 1;
      const points = !isScored ? 100 * Number(verdict === 'AC') : verdict === 'AC' ? accepted * share : rejected;
      return { ...unplayed('CE', '', true), verdict, points, cost: verdict === 'AC' && isScored ? points : null };
    });
  }
  return { problem: storePackage(manifest, blobs), tests, results };
}

/** A grader that heeds every line that it is given, and which fault each had. */
export function grade(job: Job, blobs: BlobSource): Judged {
  const lines = Buffer.from(blobs.get(job.test.hash))
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const points = lines.reduce((sum, [verdict, score]) => sum + Number(score) + Number(verdict === 'TLE'), 0);
  const verdict = lines.some(([told]) => told === 'RTE') ? 'RTE' : 'AC';
  return { results: [{ ...unplayed('CE', '', true), verdict, points }], replay: null, judgedBy: 'script' };
}
