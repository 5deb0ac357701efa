import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Executor } from '../../src-main/executor/executor.ts';
import { LocalPool } from '../../src-main/executor/local-pool.ts';
import type { Job } from '../../src-main/judge/job.ts';
import { formatBytes } from '../../src-shared/format.ts';
import { blobs, compile, gameJob } from '../judge/programs.ts';
import { type Bench, median, type Suite } from '../report.ts';

const tests: Record<string, string> = {
  string: 'asd',
  triangles: '0001\n0001\n0001\n1110',
  maze: '3 3 256\n...\n##.\n...',
};

/** In each, the program's end races the judge's reading. The acts are those of the zoo. */
const racy = [
  { what: 'a broken rule, then an abort', game: 'triangles', acts: 'ask say:nonsense abort', verdict: 'WA' },
  { what: 'the answer, then a crash that does not count', game: 'string', acts: 'ask win segfault', verdict: 'AC' },
  { what: 'the answer, then a crash that counts', game: 'triangles', acts: 'ask-ahead:3 win segfault', verdict: 'RTE' },
  {
    what: 'questions never heard, and an exit',
    game: 'string',
    acts: 'close-stdin ask-ahead:4 win-unended',
    verdict: 'AC',
  },
  {
    what: 'agents that crash around the winning claim',
    game: 'maze',
    acts: 'agent:0 ask-ahead:3 abort agent:1 ask:2 win abort agent:2 log:x ask:2 abort',
    verdict: 'AC',
  },
];

async function countVerdicts(pool: Executor, jobs: Job[], runs: number): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  let started = 0;
  const lane = async (): Promise<void> => {
    while (started < runs) {
      const [result] = (await pool.run(jobs[started++ % jobs.length], blobs)).results;
      counts[result.verdict] = (counts[result.verdict] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: 2 * pool.slots }, lane));
  return counts;
}

function descendants(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .map(Number);
  return [...children, ...children.flatMap(descendants)];
}

/** What this process, its workers and their supervisors hold. */
function holdings(): { processes: number; descriptors: number; bytes: number } {
  globalThis.gc?.();
  const pids = [process.pid, ...descendants(process.pid)];
  const sum = (of: (pid: number) => number): number => pids.reduce((total, pid) => total + of(pid), 0);
  return {
    processes: pids.length,
    descriptors: sum((pid) => readdirSync(`/proc/${pid}/fd`).length),
    bytes: sum((pid) => 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])),
  };
}

async function checkLeaks(bench: Bench, pool: Executor, jobs: Job[], folder: string): Promise<void> {
  const before = holdings();
  const sizes: number[] = [];
  for (let batch = 0; batch < 10; batch++) {
    const counts = await countVerdicts(pool, jobs, 1000);
    if (counts.JE) throw new Error('the judge failed');
    sizes.push(holdings().bytes);
  }
  const after = holdings();
  const growth = median(sizes.slice(-3)) / median(sizes.slice(0, 3));
  bench.check(
    'memory after 10,000 runs, over that near their start',
    growth,
    { atMost: 1.1 },
    sizes.map(formatBytes).join(', '),
  );
  bench.check('descriptors left over', after.descriptors - before.descriptors, { atMost: 0 });
  bench.check('processes left over', after.processes - before.processes, { atMost: 0 });
  bench.check('folders left over', readdirSync(folder).length, { atMost: 0 });
}

const suite: Suite = async (bench) => {
  const zoo = compile(bench, '../../src-main/judge/fixtures/zoo.c');
  const zooJob = (game: string, acts: string): Job => gameJob(game, tests[game], zoo, [game, ...acts.split(' ')]);
  const jobs = racy.map(({ game, acts }) => zooJob(game, acts));
  const [folder, usualFolder] = [join(bench.scratch, 'tmp'), process.env.TMPDIR];
  mkdirSync(folder);
  process.env.TMPDIR = folder;
  const pool = new LocalPool();
  const spinners = Array.from({ length: availableParallelism() }, () =>
    spawn(zoo, ['triangles', 'compute:900000'], { stdio: 'ignore' }),
  );
  const stopSpinners = (): Promise<unknown> =>
    Promise.all(spinners.splice(0).map((child) => new Promise((done) => child.on('exit', done).kill('SIGKILL'))));
  try {
    for (const [index, { what, verdict }] of racy.entries()) {
      const counts = await countVerdicts(pool, [jobs[index]], 1000);
      const title = `${what}: of 1,000 runs with every core busy, those that are not ${verdict}`;
      bench.check(title, 1000 - (counts[verdict] ?? 0), { atMost: 0 }, JSON.stringify(counts));
    }
    const idle: number[] = [];
    for (let run = 0; run < 20; run++) {
      const [result] = (await pool.run(zooJob('triangles', 'ask-unflushed'), blobs)).results;
      idle.push(result.verdict === 'ILE' ? result.wallMs : Infinity);
    }
    bench.check('milliseconds to the verdict on a forgotten flush, at worst of 20', Math.max(...idle), { atMost: 300 });
    await stopSpinners();
    await checkLeaks(bench, pool, [...jobs, zooJob('string', 'files:1 fork')], folder);
  } finally {
    if (usualFolder === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = usualFolder;
    await Promise.all([stopSpinners(), pool.close()]);
  }
};

export default suite;
