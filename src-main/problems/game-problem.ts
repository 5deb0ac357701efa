import { parse } from 'node:path';
import type { Game, NamedTest } from '../../src-shared/games/game.ts';
import { streamsOf } from '../../src-shared/games/random.ts';
import { maxTestBytes, readTest } from '../../src-shared/games/test-file.ts';
import { firstFault } from '../../src-shared/run.ts';
import { type BlobStore, readUserFile } from '../platform/index.ts';
import type { Problem, TestCase } from './problem.ts';
import { distinctName, testFilesAt } from './test-files.ts';

/** Stores a game's test in its one clean spelling, so that equal tests have equal hashes. */
export function storeTest(game: Game, { name, test }: NamedTest<unknown>, blobs: BlobStore): TestCase {
  return { name, hash: blobs.put(Buffer.from(game.formatTest(test))), sample: false };
}

export function gameProblem(game: Game, blobs: BlobStore): Problem {
  const read = (name: string, content: Uint8Array, source = name): TestCase =>
    storeTest(game, { name, test: readTest(game, content, source) }, blobs);

  return {
    ref: { kind: 'game', id: game.id, rulesVersion: game.rulesVersion },
    id: game.id,
    title: game.title,
    game,
    limits: game.limits,
    measure: { unit: game.costUnit, better: 'lower' },
    againstField: game.scoredAgainstField,
    warnings: [],
    statement: () => ({ format: 'markdown', text: game.statement }),
    tests: ({ seed, size }) =>
      game.standardTests(streamsOf(seed, game.id), size).map((test) => storeTest(game, test, blobs)),
    samples: () => game.sampleTests().map((test) => ({ ...storeTest(game, test, blobs), sample: true })),
    inputOf: (test) => blobs.get(test.hash),
    readTest: read,
    readTests(paths) {
      const taken = new Set<string>();
      return paths
        .flatMap((path) => testFilesAt(path))
        .map((file) => read(distinctName(parse(file).name, taken), readUserFile(file, maxTestBytes), file));
    },
    score(runs) {
      const points = runs.map((run) => run.result.points);
      const total = points.reduce((sum, value) => sum + value, 0);
      const worst = points.reduce((least, value) => Math.min(least, value), total);
      return {
        verdict: firstFault(runs.map((run) => run.result)),
        points: game.scoring === 'worst' ? worst : total / Math.max(1, points.length),
      };
    },
  };
}
