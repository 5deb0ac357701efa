// What a package's runs come to, whether all its tests are played or only those that decide.
import { firstFault, type RunResult, unplayed } from '../../../src-shared/run.ts';
import type { TestRef } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import type { Problem, Runs } from '../problem.ts';
import { upToFailure } from '../tally.ts';
import { Deciding } from './deciding.ts';
import { runGrader } from './grader.ts';
import { getTest, type Group, type Manifest, type Worth } from './manifest.ts';
import { type Grade, gradeGroups, groupsOf, testsOf, tidy } from './score.ts';
import { groupsBehindSubtasks, subtasksOf } from './subtasks.ts';
import { whyZero } from './zeroed.ts';

type Named = ReadonlyMap<string, RunResult>;

const byName = (runs: Runs): Named => new Map(runs.map(({ test, result }) => [test.name, result]));

export function packageScoring(
  problem: Pick<Problem, 'ref' | 'limits'>,
  manifest: Manifest,
  blobs: BlobSource,
): Pick<Problem, 'score' | 'deciding' | 'runGrader' | 'fullPoints'> {
  const { tests, scoring } = manifest;
  const hasValidator = manifest.interactor !== null || manifest.checkers.length > 0;
  const hashes = new Map(tests.map(({ name, hash }) => [name, hash]));
  const ignored = new Set(
    scoring ? groupsOf(scoring.root).flatMap((group) => (group.counts ? [] : testsOf(group))) : [],
  );

  const worths = new Map<string, Worth | null>();
  const worthOf = (hash: string): Worth | null => {
    if (!worths.has(hash)) worths.set(hash, getTest(hash, blobs).worth);
    return worths.get(hash) ?? null;
  };
  const boundsOf = (name: string): [number, number] => {
    const hash = hashes.get(name);
    const worth = hash === undefined ? null : worthOf(hash);
    if (!worth) return [0, 0];
    if (hasValidator && ['taken', 'factor'].includes(worth.given)) return [-Infinity, Infinity];
    const ends = [0, worth.rejected, worth.accepted ?? Infinity];
    return [Math.min(...ends), Math.max(...ends)];
  };
  const bestResult = (test: TestRef): RunResult => {
    const worth = worthOf(test.hash);
    return { ...unplayed('CE', '', true), verdict: 'AC', points: worth ? (worth.accepted ?? Infinity) : 0 };
  };
  let best: Map<string, Grade> | undefined;
  const bestGrades = (root: Group): Map<string, Grade> =>
    (best ??= gradeGroups(root, new Map(tests.map((test) => [test.name, bestResult(test)]))));

  /** Groups mean nothing to a choice of tests. */
  const isWhole = (chosen: readonly TestRef[]): boolean => {
    const names = new Set(chosen.map(({ name }) => name));
    return chosen.length === tests.length && tests.every(({ name }) => names.has(name));
  };

  const canScore = (group: Group): boolean =>
    groupsOf(group).some(({ grader }) => grader) || testsOf(group).some((test) => boundsOf(test)[1] > 0);

  function walk(root: Group, results: Named, withSubtasks: boolean): Deciding {
    const deciding = new Deciding({ root, hasGrader: !!scoring?.grader, boundsOf }, results);
    const whole = deciding.visit(root);
    // Where the whole scores nothing, no rule keeps anything of its parts.
    if (withSubtasks && (typeof whole === 'string' || whole.score !== 0)) {
      for (const group of groupsBehindSubtasks(root, bestGrades(root), canScore)) deciding.visit(group);
    }
    return deciding;
  }

  /** Where groups end early, and whether the subtasks are known, if the runs are only those that decide. */
  function partlyPlayed(root: Group, results: Named): { cuts: Deciding['cuts']; hasSubtasks: boolean } {
    const deciding = walk(root, results, false);
    for (const group of groupsBehindSubtasks(root, bestGrades(root), canScore)) deciding.visit(group);
    return { cuts: deciding.cuts, hasSubtasks: [...deciding.tests].every((test) => results.has(test)) };
  }

  return {
    deciding(chosen, results, goal) {
      const isGrouped = isWhole(chosen);
      const forVerdict = upToFailure(results, (index) => !isGrouped || !ignored.has(chosen[index].name));
      if (goal === 'verdict' || forVerdict.every(Boolean)) return forVerdict;
      if (!scoring) {
        const addsUp = manifest.protocol === 'testlib' && (manifest.givesPoints ?? !worthOf(chosen[0].hash));
        return addsUp ? undefined : forVerdict;
      }
      if (!isGrouped) return undefined;
      const played = byName(chosen.flatMap((test, index) => (results[index] ? { test, result: results[index] } : [])));
      const deciding = walk(scoring.root, played, goal === 'subtasks');
      return chosen.map(({ name }, index) => forVerdict[index] || deciding.tests.has(name));
    },
    fullPoints(chosen) {
      const runs = chosen.map((test) => ({ test, result: bestResult(test) }));
      const { verdict, points } = this.score(runs);
      // A validator whose score is taken as it is may give any, unless the tests were made to add up to 100.
      const isOpen =
        points !== 100 &&
        chosen
          .map(({ hash }) => worthOf(hash))
          .some((worth) => worth?.given === 'taken' || (worth?.given === 'factor' && hasValidator));
      return isOpen || verdict === 'JE' ? ((isWhole(chosen) ? scoring?.root.range?.[1] : null) ?? Infinity) : points;
    },
    async runGrader(runs, runner, options, among) {
      if (!scoring?.grader || !isWhole(among ?? runs.map(({ test }) => test))) return undefined;
      const results = byName(runs);
      return runGrader(problem, manifest, results, runner, options, among && partlyPlayed(scoring.root, results).cuts);
    },
    score(runs, grader, among) {
      const verdict = firstFault(runs.map(({ result }) => result));
      // Where the tests state no points, those of a testlib checker are added up.
      const given = manifest.protocol === 'testlib' ? runs.flatMap(({ result }) => result.cost ?? []) : [];
      if (!scoring && given.length > 0) return { verdict, points: tidy(given.reduce((sum, points) => sum + points)) };
      if (!scoring) return { verdict, points: verdict === 'AC' ? 100 : 0 };
      if (!isWhole(among ?? runs.map(({ test }) => test))) {
        const points = tidy(runs.reduce((sum, { result }) => sum + result.points, 0));
        const note =
          'The package’s grader needs every test, so these points are only the sum of the validator’s figures.';
        return { verdict, points, ...(scoring.grader && { note }) };
      }
      const { root, better } = scoring;
      const results = byName(runs);
      const { cuts, hasSubtasks = true } = among ? partlyPlayed(root, results) : {};
      const grades = gradeGroups(root, results, grader, cuts);
      const whole = grades.get(root.name);
      if (whole?.fault) return { verdict: 'JE', points: 0, note: whole.fault };
      const first = firstFault(runs.filter(({ test }) => !ignored.has(test.name)).map(({ result }) => result));
      const note = among ? '' : whyZero(root, manifest.protocol, results, grades);
      const isDivided = better === 'higher' && first !== 'CE' && hasSubtasks;
      const subtasks = isDivided ? subtasksOf(root, results, grades, bestGrades(root)) : [];
      return {
        // A grader may reject what every test accepts.
        verdict: first === 'AC' && scoring.grader ? (whole?.verdict ?? first) : first,
        points: whole?.score ?? 0,
        ...(note && { note }),
        ...(subtasks.length > 0 && { subtasks }),
      };
    },
  };
}
