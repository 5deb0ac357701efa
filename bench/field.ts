import { formatTable } from '../src-main/cli/output.ts';
import { createExecutor } from '../src-main/executor/create-executor.ts';
import { loadProgram } from '../src-main/judge/languages/program.ts';
import { MemoryBlobs } from '../src-main/platform/blobs.ts';
import { evaluate } from '../src-main/problems/evaluate.ts';
import { gameProblem, storeTest } from '../src-main/problems/game-problem.ts';
import { formatMs, formatNumber } from '../src-shared/format.ts';
import type { Game, NamedTest } from '../src-shared/games/game.ts';
import type { RunResult } from '../src-shared/run.ts';
import type { Bench } from './report.ts';

/** Tests that make one row of the table. */
export interface Setting {
  name: string;
  tests: NamedTest<unknown>[];
}

/** One program's results: a list for each setting, in the order of its tests. */
export interface Entrant {
  name: string;
  runs: RunResult[][];
}

/** A lost run costs infinitely much, so that it misses every target. */
const costOf = (run: RunResult): number => run.cost ?? Infinity;
export const meanCost = (runs: RunResult[]): number => runs.reduce((sum, run) => sum + costOf(run), 0) / runs.length;
export const worstCost = (runs: RunResult[]): number => Math.max(...runs.map(costOf));
const mostCpuMs = (entrant: Entrant): number => Math.max(...entrant.runs.flat().map((run) => run.cpuMs));

function cell(runs: RunResult[]): string {
  const lost = runs.filter((run) => run.verdict !== 'AC');
  if (lost.length > 0) return `${lost[0].verdict} on ${lost.length} of ${runs.length}`;
  const [mean, worst] = [meanCost(runs), worstCost(runs)];
  return mean === worst ? formatNumber(worst) : `${formatNumber(mean, 1)} (${formatNumber(worst)})`;
}

/**
 * Judges `ref:best`, `ref:baseline` and each program given as `--<game> PATH` on every setting, and returns them in
 * that order. It prints their costs, and checks that `ref:best` always wins within half of its CPU limit.
 */
export async function playField(bench: Bench, game: Game, settings: Setting[]): Promise<Entrant[]> {
  const blobs = new MemoryBlobs();
  const programs = ['ref:best', 'ref:baseline', ...bench.option(game.id)].map((name) =>
    loadProgram(name, game.id, blobs),
  );
  const problem = gameProblem(game, blobs);
  const entrants: Entrant[] = [];
  const executor = createExecutor();
  try {
    for (const program of programs) {
      const judge = async (test: NamedTest<unknown>): Promise<RunResult> => {
        return (await evaluate(executor, problem, program, storeTest(game, test, blobs), { blobs })).result;
      };
      const runs = await Promise.all(settings.map(({ tests }) => Promise.all(tests.map(judge))));
      entrants.push({ name: program.name, runs });
    }
  } finally {
    await executor.close();
  }

  const rows = settings.map(({ name, tests }, row) => [
    name,
    formatNumber(tests.length),
    ...entrants.map(({ runs }) => cell(runs[row])),
  ]);
  rows.push(['most CPU', '', ...entrants.map((entrant) => formatMs(mostCpuMs(entrant)))]);
  const titles = [`${game.id}: mean (worst) ${game.costUnit}`, '>tests', ...entrants.map(({ name }) => `>${name}`)];
  bench.note(formatTable(titles, rows));

  const [best] = entrants;
  const lost = best.runs.flat().filter((run) => run.verdict !== 'AC');
  bench.check(`${game.id}, tests that ref:best lost`, lost.length, { atMost: 0 }, lost[0]?.message);
  bench.check(`${game.id}, ref:best's share of the CPU limit`, mostCpuMs(best) / game.limits.cpuMs, { atMost: 0.5 });
  return entrants;
}
