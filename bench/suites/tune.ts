// The tuner in seeded simulation: against random search, against Optuna, and on knobs that do nothing.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { lastOf } from '../../src-main/platform/index.ts';
import { settingsAt } from '../../src-shared/tune/knobs.ts';
import { type Tuning, tuning } from '../../src-shared/tune/tuning.ts';
import { type Bench, median, type Suite } from '../report.ts';
import { heldOut } from '../tune/held-out.ts';
import { type Landscape, landscapeOf, reals } from '../tune/landscape.ts';
import { practice } from '../tune/practice.ts';
import { Optuna, randomSearch } from '../tune/rivals.ts';

const budget = 600;
const seeds = [...Array(9).keys()];
const idleSearches = 400;

async function tuned({ knobs, score }: Landscape, seed: number, runs: number, slots = 2): Promise<Tuning> {
  const plan = { knobs, seed: String(seed), budget: runs, tests: Infinity, slots: () => slots, compiles: false };
  const untuned = settingsAt(knobs, Array<number>(knobs.length).fill(0.5));
  const steps = tuning({ ...plan, better: 'higher' }, async (settings, test) =>
    score(settings ?? untuned, `${seed} ${test}`),
  );
  return lastOf(steps);
}

interface Study {
  name: string;
  seed: number;
  tests: number;
  /** At the budget, and at twice that. */
  losses: number[];
}

/** With `--optuna PYTHON`. They are slow, so `--studies FILE` keeps them from one run of the bench to the next. */
async function optunaStudies(bench: Bench, landscapes: Landscape[], counts: number[]): Promise<Study[]> {
  const [[python], [file]] = [bench.option('optuna'), bench.option('studies')];
  if (!python) return [];
  const lines = file && existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const studies: Study[] = lines.map((line) => JSON.parse(line));
  using optuna = new Optuna(python);
  for (const landscape of landscapes) {
    const { name } = landscape;
    for (const [seed, tests] of seeds.flatMap((each) => counts.map((count) => [each, count]))) {
      if (studies.some((study) => study.name === name && study.seed === seed && study.tests === tests)) continue;
      studies.push({ name, seed, tests, losses: await optuna.search(landscape, seed, tests, [budget, 2 * budget]) });
      if (file) appendFileSync(file, `${JSON.stringify(studies.at(-1))}\n`);
    }
  }
  return studies;
}

async function againstRivals(bench: Bench): Promise<void> {
  const landscapes = (bench.flag('practice') ? practice : heldOut).map(landscapeOf);
  const slots = Number(bench.option('slots')[0] ?? 2);
  const counts = [10, 30];
  const studies = await optunaStudies(bench, landscapes, counts);
  const rivals = ['random search', ...(studies.length > 0 ? ['Optuna', 'Optuna with twice the runs'] : [])];
  const ratios = rivals.map((): number[] => []);
  bench.note(`The median loss of ${seeds.length} searches of ${budget} runs: tune, ${rivals.join(', ')}`);
  for (const landscape of landscapes) {
    const losses: number[] = [];
    for (const seed of seeds)
      losses.push(landscape.loss((await tuned(landscape, seed, budget, slots)).leaders[0].settings));
    // Each rival plays a candidate on whichever number of tests suits it best on this function.
    const random = [3, ...counts].map((tests) =>
      median(seeds.map((seed) => randomSearch(landscape, seed, tests, budget))),
    );
    const optuna = (turn: number): number[] =>
      counts.map((count) =>
        median(
          studies
            .filter(({ name, tests }) => name === landscape.name && tests === count)
            .map((study) => study.losses[turn]),
        ),
      );
    const theirs = [random, optuna(0), optuna(1)].slice(0, rivals.length).map((each) => Math.min(...each));
    theirs.forEach((loss, rival) => ratios[rival].push(median(losses) / loss));
    const cells = [median(losses), ...theirs].map((loss) => `${(100 * loss).toFixed(2)}%`.padStart(8));
    bench.note(`${landscape.name.padEnd(16)} ${String(landscape.knobs.length).padStart(2)} knobs${cells.join('')}`);
  }
  for (const [rival, name] of rivals.entries()) {
    const atMost = rival === 0 ? 0.5 : 1;
    const detail = `so on ${ratios[rival].filter((ratio) => ratio <= atMost).length} of ${landscapes.length}; at worst ${Math.max(...ratios[rival]).toFixed(2)}`;
    bench.check(`loss over that of ${name}, on the median function`, median(ratios[rival]), { atMost }, detail);
  }
  if (studies.length === 0) bench.note('Optuna was not measured. Give --optuna and a Python that has it and SciPy.');
}

async function idleKnobs(bench: Bench): Promise<void> {
  let claims = 0;
  for (let seed = 0; seed < idleSearches; seed++) {
    const shape = { name: 'flat', knobs: reals(2 + (seed % 4)), noise: 0.05, outliers: seed % 3 === 0, gap: () => 0 };
    if ((await tuned(landscapeOf(shape), seed, 200)).confirmation?.result === 'gain') claims++;
  }
  const detail = `${claims} of ${idleSearches} searches of 200 runs`;
  bench.check('gains claimed for knobs that do nothing', claims / idleSearches, { atMost: 0.05 }, detail);
}

export default (async (bench) => {
  await againstRivals(bench);
  await idleKnobs(bench);
}) satisfies Suite;
