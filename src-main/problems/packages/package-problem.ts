import { firstFault } from '../../../src-shared/run.ts';
import { statementSchema } from '../../../src-shared/statement.ts';
import type { BlobStore } from '../../platform/index.ts';
import type { Problem } from '../problem.ts';
import { getJson, getManifest, getTest, type Manifest, putJson } from './manifest.ts';
import { ownTest, ownTests } from './own-tests.ts';
import { gradeGroups, groupsOf, testsOf, tidy } from './score.ts';

/** A package that is in these blobs, by its manifest's hash. */
export function packageProblem(hash: string, blobs: BlobStore): Problem {
  const manifest = getManifest(hash, blobs);
  const { id, title, limits, warnings, tests, scoring } = manifest;
  const better = scoring?.better ?? 'higher';

  return {
    ref: { kind: 'package', hash },
    id,
    title,
    builtIn: null,
    limits,
    measure: { unit: 'score', better },
    // A leaderboard adds points up, so a score that should be low is turned into a share of the best.
    againstField: better === 'lower',
    warnings,
    solvers: [],
    kits: () => [],
    hasOwnViewer: manifest.viewer !== null,
    statement: () => statementSchema.parse(getJson(manifest.statement, blobs)),
    tests: () => tests,
    samples: () => tests.filter((test) => test.sample),
    inputOf: (test) => blobs.get(getTest(test.hash, blobs).input),
    readTest: (name, content) => ownTest(manifest, { name, input: content, answer: null }, blobs),
    readTests: (paths) => ownTests(manifest, paths, blobs),
    testOfReplay: (wanted) => tests.find((test) => test.hash === wanted.hash),
    score(runs) {
      const verdict = firstFault(runs.map(({ result }) => result));
      if (!scoring) return { verdict, points: verdict === 'AC' ? 100 : 0 };
      const results = new Map(runs.map(({ test, result }) => [test.name, result]));
      // Groups mean nothing for a choice of tests.
      if (runs.length !== tests.length || !tests.every(({ name }) => results.has(name))) {
        return { verdict, points: tidy(runs.reduce((sum, { result }) => sum + result.points, 0)) };
      }
      const ignored = new Set(groupsOf(scoring.root).flatMap((group) => (group.counts ? [] : testsOf(group))));
      return {
        verdict: firstFault(runs.filter(({ test }) => !ignored.has(test.name)).map(({ result }) => result)),
        points: gradeGroups(scoring.root, results).get(scoring.root.name)?.score ?? 0,
      };
    },
  };
}

export function storePackage(manifest: Manifest, blobs: BlobStore): Problem {
  return packageProblem(putJson(manifest, blobs), blobs);
}
