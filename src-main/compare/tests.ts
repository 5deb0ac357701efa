import type { CompareRequest } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import { counted } from '../../src-shared/format.ts';
import type { Parameters } from '../../src-shared/games/game.ts';
import { fixedSeed } from '../../src-shared/games/random.ts';
import type { TestRef } from '../judge/index.ts';
import { type BlobSource, hashOf } from '../platform/index.ts';
import type { Problem, TestGenerator } from '../problems/index.ts';

export interface ComparedTest {
  ref: TestRef;
  parameters: Parameters;
  /** Holds the test, besides all else that its jobs need. */
  blobs: BlobSource;
}

export interface TestSupply {
  count: number;
  /** Whether the comparison may stop before `count`. */
  sequential: boolean;
  /** They are all of the problem's own, on which a submission is scored. */
  areOwn: boolean;
  warnings: string[];
  at(index: number): ComparedTest;
}

function generated(generator: TestGenerator, request: CompareRequest, blobs: BlobSource): TestSupply {
  // A bad range is refused before anything is played.
  generator.check(request.ranges);
  return {
    count: request.runs ?? request.budget,
    sequential: request.runs === undefined,
    areOwn: false,
    warnings: [],
    at(index) {
      const { content, parameters } = generator.draw(
        request.seed ?? fixedSeed,
        ['compare', String(index)],
        request.ranges,
      );
      // Kept apart from the other blobs, so that a test's memory is free again once it has been played.

      const ref = { name: `test-${index + 1}`, hash: hashOf(content) };
      return { ref, parameters, blobs: { get: (hash) => (hash === ref.hash ? content : blobs.get(hash)) } };
    },
  };
}

function listed(problem: Problem, { tests: paths, runs, ranges = {} }: CompareRequest, blobs: BlobSource): TestSupply {
  if (Object.keys(ranges).length > 0) {
    throw new UserError("Parameters are for a game's generated tests. Leave them out, or leave the test files out.");
  }

  const tests = paths?.length ? problem.readTests(paths) : problem.tests({ seed: fixedSeed, size: 'full' });
  const tooFew = runs !== undefined && runs > tests.length;
  return {
    count: Math.min(runs ?? Infinity, tests.length),
    sequential: false,
    areOwn: !paths?.length && (runs ?? Infinity) >= tests.length,
    warnings: tooFew ? [`Only ${counted(tests.length, 'test')} can be played: a repeat would tell nothing new.`] : [],
    at(index) {
      const ref = tests[index];
      return { ref, parameters: problem.generator?.describe(ref) ?? {}, blobs };
    },
  };
}

export function testSupply(problem: Problem, request: CompareRequest, blobs: BlobSource): TestSupply {
  return problem.generator && !request.tests?.length
    ? generated(problem.generator, request, blobs)
    : listed(problem, request, blobs);
}
