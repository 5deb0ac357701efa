import { execFileSync, spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { avoidWalls } from '../../solvers/cycles/avoid-walls.ts';
import { search } from '../../solvers/cycles/best/search.ts';
import { mostRoom } from '../../solvers/cycles/most-room.ts';
import { fieldOf, scoreOf } from '../../solvers/cycles/testing/match.ts';
import { LocalPool } from '../../src-main/executor/local-pool.ts';
import type { Job, ProgramRef } from '../../src-main/judge/job.ts';
import { loadProgram } from '../../src-main/judge/languages/program.ts';
import { jobOf } from '../../src-main/problems/evaluate.ts';
import { gameProblem } from '../../src-main/problems/game-problem.ts';
import type { TestCase } from '../../src-main/problems/problem.ts';
import { counted, formatMs, formatNumber } from '../../src-shared/format.ts';
import { cyclesGame } from '../../src-shared/games/cycles/index.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { indexSteps } from '../../src-shared/replay/steps.ts';
import { blobs, compile, ninePairs } from '../judge/programs.ts';
import { type Bench, type Suite, timed } from '../report.ts';

const problem = gameProblem(cyclesGame, blobs);
const programOf = (name: string, ...args: string[]): ProgramRef => ({ ...loadProgram(name, problem, blobs), args });

/** With a rider in two opposite corners. */
function openField(side: number): TestCase {
  const rows = `0${'.'.repeat(side * side - 2)}1`.replace(new RegExp(`.{${side}}`, 'g'), '$&\n');
  return problem.readTest('open', Buffer.from(`${side} ${side} 2\n${rows}`));
}

/** What the moves add to a game that ends at once, in whole jobs that are isolated, recorded and packed. */
async function costOfAMove(bench: Bench): Promise<void> {
  const [referee, rider] = ['referee.c', 'rider.c'].map((source) => compile(bench, `../matches/${source}`));
  const [games, rounds] = [30, 1800];
  const moves = games * 2 * (rounds - 1);
  const pool = new LocalPool({ jobs: 1 });
  const judged = async (last: number): Promise<number> => {
    const job = jobOf(problem, Array(2).fill(programOf(rider, String(last))), openField(60), { record: true });
    const runs: Awaited<ReturnType<LocalPool['run']>>[] = [];
    const ms = await timed(async () =>
      runs.push(...(await Promise.all(Array.from({ length: games }, () => pool.run(job, blobs))))),
    );
    // A draw that came early would look cheap.
    const drawn = runs.every(
      ({ results, replay }) =>
        replay &&
        indexSteps(decodeReplay(replay).dialogue).last === 2 * last &&
        results.every((each) => each.verdict === 'AC' && each.rank === 1 && each.isolated),
    );
    if (!drawn) throw new Error(`a match was no draw in round ${last}: ${JSON.stringify(runs[0].results)}`);
    return ms;
  };
  const bare = (last: number): number => {
    const [ms, played] = execFileSync(referee, [String(games), rider, String(last)], { encoding: 'utf8' }).split(' ');
    if (Number(played) !== last) throw new Error(`the bare referee played ${played} rounds`);
    return Number(ms);
  };
  try {
    const { ratio, ours, theirs } = await ninePairs(
      async () => (await judged(rounds)) - (await judged(1)),
      () => bare(rounds) - bare(1),
    );
    const [each, floor] = [ours, theirs].map((ms) => `${formatNumber((1000 * ms) / moves, 2)} µs`);
    bench.check('a move in cycles, over a bare pinned C referee', ratio, { atMost: 1.5 }, `${each} against ${floor}`);
    bench.note(
      `Starting and ending a match takes ${formatMs((await judged(1)) / games)}, against ${formatMs(bare(1) / games)}.`,
    );
  } finally {
    await pool.close();
  }
}

/** In this process, under the judge's rules. No solver was tuned on these fields. */
function strength(bench: Bench): void {
  const fields = Array.from({ length: 100 }, (_, index) => fieldOf(`held out ${index}`));
  const detail = `${counted(fields.length, 'field')}, from both seats`;
  bench.check(
    'ref:baseline against ref:simple, in %',
    100 * scoreOf(mostRoom, avoidWalls, fields),
    { atLeast: 85 },
    detail,
  );
  bench.check('ref:best against ref:baseline, in %', 100 * scoreOf(search, mostRoom, fields), { atLeast: 85 }, detail);
}

/** Solvers in twos, threes and fours, and riders that live near their CPU limit, pass it, or fail in other ways. */
function mixedMatches(rider: string): Job[] {
  const solvers = ['ref:simple', 'ref:baseline', 'ref:simple', 'ref:best', 'ref:baseline'].map((name) =>
    programOf(name),
  );
  const games = Array.from({ length: 100 }, (_, index) => {
    const players = [2, 2, 3, 4][index % 4];
    const seats = Array.from({ length: players }, (_, seat) => solvers[(index + seat) % solvers.length]);
    return jobOf(
      problem,
      seats,
      problem.readTest('load', Buffer.from(cyclesGame.formatTest(fieldOf(`load ${index}`, players)))),
    );
  });
  // These last 8 rounds, under a limit of 60 ms at the start.
  const acts = [
    'none',
    'steady 0 24',
    'steady 0 45',
    'think 4 125',
    'think 4 155',
    'ahead 7 180',
    'ahead 5 9000',
    'after 3',
    'crash 4',
    'read 5',
  ];
  const riders = acts.map((act) => programOf(rider, ...act.split(' ')));
  const limits = { cpuMs: 60 };
  return [
    ...games,
    ...riders.flatMap((one) => riders.map((other) => jobOf(problem, [one, other], openField(4), { limits }))),
  ];
}

async function sameUnderLoad(bench: Bench): Promise<void> {
  const jobs = mixedMatches(compile(bench, '../../src-main/judge/fixtures/rider.c'));
  const pool = new LocalPool();
  // A message names the round of a fault.
  const playAll = (): Promise<string[]> =>
    Promise.all(
      jobs.map(async (job) => {
        const { results } = await pool.run(job, blobs);
        if (results.some(({ rank }) => !rank)) throw new Error(`a match failed: ${JSON.stringify(results)}`);
        return JSON.stringify(results.map(({ rank, verdict, message }) => [rank, verdict, message]));
      }),
    );
  const spin = (): ReturnType<typeof spawn> =>
    spawn(process.execPath, ['-e', 'for (const end = Date.now() + 6e5; Date.now() < end; );'], { stdio: 'ignore' });
  let spinners: ReturnType<typeof spawn>[] = [];
  try {
    const quiet = await playAll();
    spinners = Array.from({ length: availableParallelism() }, spin);
    const busy = await playAll();
    if (spinners.some(({ exitCode, signalCode }) => exitCode !== null || signalCode))
      throw new Error('the load ended before the matches did');
    const changed = [...jobs.keys()].filter((index) => quiet[index] !== busy[index]);
    for (const index of changed) bench.note(`${quiet[index]}\n${busy[index]}`);
    const overruns = quiet.filter((results) => results.includes('"TLE"')).length;
    if (overruns === 0) throw new Error('no match met its CPU limit, so load had nothing to change');
    const detail = `${overruns} have an overrun`;
    const what = `of ${jobs.length} matches, those with other ranks, verdicts or messages when every core is busy`;
    bench.check(what, changed.length, { atMost: 0 }, detail);
  } finally {
    for (const spinner of spinners) spinner.kill('SIGKILL');
    await pool.close();
  }
}

const parts: Record<string, (bench: Bench) => unknown> = { move: costOfAMove, strength, load: sameUnderLoad };

/** `--only move`, `strength` or `load` runs one part. */
const suite: Suite = async (bench) => {
  for (const [, part] of bench.chosen('only', parts)) await part(bench);
};

export default suite;
