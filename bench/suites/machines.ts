import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createExecutor } from '../../src-main/executor/create-executor.ts';
import type { Executor } from '../../src-main/executor/executor.ts';
import { parseAddress } from '../../src-main/executor/redis/address.ts';
import { describeThisMachine } from '../../src-main/executor/redis/machine.ts';
import { serve } from '../../src-main/executor/redis/serve.ts';
import { startRedis, startWorkerCommand } from '../../src-main/executor/testing/redis.ts';
import type { Job, Judged } from '../../src-main/judge/job.ts';
import { loadProgram } from '../../src-main/judge/languages/program.ts';
import { MemoryBlobs } from '../../src-main/platform/blobs.ts';
import { tiltyard } from '../../src-main/platform/testing/cli.ts';
import { jobOf } from '../../src-main/problems/evaluate.ts';
import { gameProblem } from '../../src-main/problems/game-problem.ts';
import { formatBytes, formatMs, formatNumber } from '../../src-shared/format.ts';
import { findGame, soloGames } from '../../src-shared/games/index.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';

const blobs = new MemoryBlobs();
const speller = join(import.meta.dirname, '..', 'machines', 'speller.c');

async function cli(...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await tiltyard(...args);
  if (status !== 0) throw new Error(`tiltyard ${args.slice(0, 2).join(' ')} failed: ${stderr}`);
  return stdout;
}

function standardJobs(gameId: string, program: string): Job[] {
  const game = findGame(gameId);
  if (!game) throw new Error(`no game is called ${gameId}`);
  const problem = gameProblem(game, blobs);
  const players = [loadProgram(program, gameId, blobs)];
  return problem
    .tests({ seed: 'bench', size: 'classroom' })
    .map((test) => jobOf(problem, players, test, { record: true }));
}

async function winAll(executor: Executor, jobs: Job[]): Promise<Judged[]> {
  const judged = await Promise.all(jobs.map((job) => executor.run(job, blobs)));
  const lost = judged.flatMap(({ results }) => results).find(({ verdict }) => verdict !== 'AC');
  if (lost) throw new Error(`a run got ${lost.verdict}: ${lost.message}`);
  return judged;
}

/** Workers are started for each measurement, since even an idle one keeps its core. */
async function withWorkers<Result>(
  bench: Bench,
  url: string,
  count: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const starting = Array.from({ length: count }, (_, index) =>
    startWorkerCommand(url, `worker-${index}`, { home: join(bench.scratch, `home-${index}`) }),
  );
  const workers = await Promise.all(starting);
  return work().finally(() => Promise.all(workers.map((worker) => worker.stop())));
}

async function sameStandings(bench: Bench, url: string): Promise<void> {
  const [local, remote] = ['local', 'remote'].map((name) => join(bench.scratch, `${name}.tiltyard`));
  const wrong = join(bench.scratch, 'wrong.c');
  writeFileSync(wrong, '#include <stdio.h>\nint main(void) { puts("! a"); }\n');
  await cli('contest', 'create', local, ...soloGames.flatMap(({ id }) => ['--problem', id]), '--seed', 'bench');
  const entries = [
    ['Baseline', 'maze', 'ref:baseline'],
    ['Baseline', 'triangles', 'ref:baseline'],
    ['Simple', 'triangles', 'ref:simple'],
    ['Simple', 'string', speller],
    ['Wrong', 'string', wrong],
  ];
  for (const entry of entries) await cli('contest', 'submit', local, ...entry);
  copyFileSync(local, remote);
  await cli('contest', 'judge', local);
  await withWorkers(bench, url, 2, () => cli('contest', 'judge', remote, '--redis', url));
  const idle = ['worker-0', 'worker-1'].filter((name) => !readFileSync(remote).includes(name));
  if (idle.length > 0) throw new Error(`the contest records no run by ${idle.join(' or ')}`);
  const [ours, theirs] = await Promise.all(
    [local, remote].map(
      async (file) => JSON.parse(await cli('contest', 'standings', file, '--json')).rows as unknown[],
    ),
  );
  const differing = ours.filter((row, index) => !isDeepStrictEqual(row, theirs[index])).length;
  bench.check(
    'rows of the standings that differ between the local pool and two workers',
    differing,
    { atMost: 0 },
    `of ${ours.length}`,
  );
}

async function throughput(bench: Bench, url: string): Promise<void> {
  const repeated = (jobs: Job[], times: number): Job[] => Array.from({ length: times }, () => jobs).flat();
  const loads = [
    {
      title: 'the baseline solver on triangles',
      jobs: repeated(standardJobs('triangles', 'ref:baseline'), 2),
      checked: true,
    },
    {
      title: 'a C program on string, the shortest runs of any game',
      jobs: repeated(standardJobs('string', speller), 15),
      checked: false,
    },
  ];
  const measure = async (redis: string): Promise<number[]> => {
    const executor = createExecutor({ redis });
    const times = [];
    for (const { jobs } of loads) {
      await winAll(executor, [...new Set(jobs)]);
      let judged: Judged[] = [];
      times.push(await timed(async () => (judged = await winAll(executor, jobs))));
      if (redis === url && !judged.every(({ judgedBy }) => judgedBy.startsWith('worker-')))
        throw new Error('the host judged some runs itself');
    }
    await executor.close();
    return times;
  };
  const rounds: { local: number[]; remote: number[] }[] = [];
  while (rounds.length < 5)
    rounds.push({
      local: await measure('none'),
      remote: await withWorkers(bench, url, availableParallelism(), () => measure(url)),
    });
  for (const [index, { title, jobs, checked }] of loads.entries()) {
    const share = median(rounds.map(({ local, remote }) => (100 * local[index]) / remote[index]));
    const [here, there] = (['local', 'remote'] as const).map((side) =>
      formatMs((median(rounds.map((round) => round[side][index])) * availableParallelism()) / jobs.length),
    );
    const [what, detail] = [
      `throughput through Redis in % of the local pool's, for ${title}`,
      `${there} of a core for each run against ${here}`,
    ];
    if (checked) bench.check(what, share, { atLeast: 85 }, detail);
    else bench.note(`${what}: ${formatNumber(share, 1)}; ${detail}`);
  }
}

/** A real host, writing to a real contest file, and workers that only wait and then send a real run's result. */
async function intake(bench: Bench, url: string): Promise<void> {
  const [workers, slots, teams, waitMs] = [20, 4, 400, 5];
  const pool = createExecutor({ redis: 'none' });
  const [sample] = await winAll(pool, standardJobs('triangles', 'ref:baseline').slice(-1)).finally(() => pool.close());
  const [file, entries] = ['intake.tiltyard', 'entries'].map((name) => join(bench.scratch, name));
  for (let team = 0; team < teams; team++) {
    mkdirSync(join(entries, `team-${team}`), { recursive: true });
    writeFileSync(join(entries, `team-${team}`, 'triangles.js'), `// ${team}`);
  }
  await cli('contest', 'create', file, '--problem', 'triangles');
  await cli('contest', 'collect', file, entries);

  const machine = await describeThisMachine('simulated', slots);
  const begun: number[] = [];
  const run = (): Promise<Judged> => (begun.push(performance.now()), sleep(waitMs, sample));
  const serving = await Promise.all(
    Array.from({ length: workers }, (_, index) =>
      serve({
        address: parseAddress(url),
        describe: async () => ({ ...machine, id: `simulated-${index}` }),
        run,
        notify: bench.note,
      }),
    ),
  );
  await cli('contest', 'judge', file, '--redis', url).finally(() => Promise.all(serving.map((each) => each.close())));
  const rate = (1000 * begun.length) / (begun[begun.length - 1] - begun[0]);
  const replay = formatBytes(sample.replay?.length ?? 0);
  bench.note(
    `results a second that one host takes in and stores: ${formatNumber(rate)} (${formatNumber(begun.length)} from ${workers} workers, each with a replay of ${replay})`,
  );
  bench.note(
    `with runs of one second, that feeds ${formatNumber(Math.floor(rate / slots))} machines of ${slots} cores`,
  );
}

/** Redis, the host and the workers all share this machine's cores. `--only NAME` runs one part. */
const suite: Suite = async (bench) => {
  const parts = bench.chosen('only', { sameStandings, throughput, intake });
  const redis = await startRedis();
  try {
    for (const [, part] of parts) await part(bench, redis.url);
  } finally {
    await redis.stop();
  }
};

export default suite;
