import { Random, streamsOf } from '../../src-shared/games/random.ts';
import { stringGame } from '../../src-shared/games/string/index.ts';
import { trianglesGame } from '../../src-shared/games/triangles/index.ts';
import { meanCost, playField, worstCost } from '../field.ts';
import type { Bench, Suite } from '../report.ts';

/** No solver was tuned on this seed. */
const defaultSeed = 'measured';
const randomGraphs = 200;

async function measureString(bench: Bench, seed: string): Promise<void> {
  const tests = stringGame.standardTests(streamsOf(seed, stringGame.id), 'full');
  const byLength = [...Map.groupBy(tests, ({ test }) => test.secret.length)].sort(([a], [b]) => b - a);
  const settings = byLength.map(([length, tests]) => ({ name: `N = ${length}`, tests }));
  const [best] = await playField(bench, stringGame, settings);

  const perLetter = byLength.map(([length], row) => worstCost(best.runs[row]) / length);
  bench.check('string, most questions at N = 1000', worstCost(best.runs[0]), { atMost: 595 });
  bench.check('string, most questions for each letter', Math.max(...perLetter), { atMost: 1 });
}

async function measureTriangles(bench: Bench, seed: string): Promise<void> {
  const random = Array.from({ length: randomGraphs }, (_, index) => ({
    name: `half-${index}`,
    test: trianglesGame.generate(new Random(seed, trianglesGame.id, `half-${index}`), { density: 0.5 }),
  }));
  const families = trianglesGame.standardTests(streamsOf(seed, trianglesGame.id), 'full');
  const [best, baseline] = await playField(bench, trianglesGame, [
    { name: 'G(100, 1/2)', tests: random },
    ...families.map((test) => ({ name: test.name, tests: [test] })),
  ]);

  bench.check('triangles, mean questions on G(100, 1/2)', meanCost(best.runs[0]), { atMost: 2735 });
  bench.check('triangles, most questions on any graph', worstCost(best.runs.flat()), { atMost: 3000 });
  bench.check("triangles, ref:baseline's most questions", worstCost(baseline.runs.flat()), { atMost: 3400 });
}

/** `--string PATH` and `--triangles PATH` add programs to the tables, and `--seed TEXT` draws other tests. */
const suite: Suite = async (bench) => {
  const [seed = defaultSeed] = bench.option('seed');
  await measureString(bench, seed);
  await measureTriangles(bench, seed);
};

export default suite;
