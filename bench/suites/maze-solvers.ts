import { formatTable } from '../../src-main/cli/output.ts';
import { UserError } from '../../src-shared/errors.ts';
import { mazeGame } from '../../src-shared/games/maze/index.ts';
import { Random } from '../../src-shared/games/random.ts';
import { type Entrant, meanCost, playField, type Setting } from '../field.ts';
import type { Bench, Suite } from '../report.ts';

/** No solver was tuned on this seed. */
const defaultSeed = 'measured';
/** Each maze a setting takes some minutes of CPU. */
const defaultMazes = '1';
/** The targets are for this many mazes a setting. With fewer, luck decides too much. */
const enoughMazes = 8;

// prettier-ignore
const sizesAndTeams = [
  [31, 2], [101, 1], [101, 3], [101, 12], [101, 50], [201, 5], [201, 7], [201, 16], [201, 40],
  [351, 4], [351, 25], [501, 2], [501, 10], [501, 50],
];

function drawSettings(seed: string, mazes: number): Setting[] {
  return sizesAndTeams.map(([n, k]) => ({
    name: `N = ${n}, K = ${k}`,
    tests: Array.from({ length: mazes }, (_, index) => {
      const name = `n${n}-k${k}-${index}`;
      return { name, test: mazeGame.generate(new Random(seed, mazeGame.id, name), { n, k }) };
    }),
  }));
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Prints the mean rounds of `ref:best` as a share of each rival's, and holds it to the targets. */
function compare(bench: Bench, settings: Setting[], best: Entrant, [baseline, ...outsiders]: Entrant[]): void {
  const shares = (entrant: Entrant, rival: Entrant): number[] =>
    entrant.runs.map((runs, row) => meanCost(runs) / meanCost(rival.runs[row]));
  const rivals = [baseline, ...outsiders];
  const columns = rivals.map((rival) => shares(best, rival));
  const rows = settings.map(({ name }, row) => [name, ...columns.map((column) => column[row].toFixed(2))]);
  rows.push(['geometric mean', ...columns.map((column) => geometricMean(column).toFixed(3))]);
  bench.note(formatTable(["maze: ref:best's rounds over", ...rivals.map(({ name }) => `>${name}`)], rows));
  if (settings[0].tests.length < enoughMazes) {
    return bench.note(`The targets for rounds are checked with --mazes ${enoughMazes}.`);
  }

  for (const rival of rivals) {
    const notAhead = shares(best, rival).filter((share) => !(share < 1));
    bench.check(`maze, settings in which ref:best is not ahead of ${rival.name}`, notAhead.length, { atMost: 0 });
  }
  for (const rival of outsiders) {
    // Rounds over those of a program that lost would be 0, and meet any target.
    if (rival.runs.flat().some((run) => run.verdict !== 'AC')) {
      bench.note(`${rival.name} lost some mazes, so there is no mean to compare with.`);
      continue;
    }
    bench.check(`maze, ref:best over ${rival.name}`, geometricMean(shares(best, rival)), { atMost: 0.5 });
    bench.check(`maze, ref:baseline over ${rival.name}`, geometricMean(shares(baseline, rival)), { atMost: 1.25 });
  }
}

/** `--maze PATH` adds a program to the table, `--mazes N` sets the mazes a setting, and `--seed TEXT` draws others. */
const suite: Suite = async (bench) => {
  const [seed = defaultSeed] = bench.option('seed');
  const [mazes = defaultMazes] = bench.option('mazes');
  if (!/^[1-9]\d{0,2}$/.test(mazes)) throw new UserError(`--mazes takes a number from 1 to 999, not "${mazes}".`);
  const settings = drawSettings(seed, Number(mazes));
  const [best, ...rivals] = await playField(bench, mazeGame, settings);

  compare(bench, settings, best, rivals);
  const teamSeconds = best.runs.flat().map((run) => (run.teamCpuMs ?? run.cpuMs) / 1000);
  bench.check("maze, most CPU seconds of ref:best's whole team", Math.max(...teamSeconds), { atMost: 90 });
};

export default suite;
