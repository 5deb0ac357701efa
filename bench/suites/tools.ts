import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { builtPath, nodeCommand } from '../../src-main/platform/paths.ts';
import { formatMs } from '../../src-shared/format.ts';
import { median, type Suite, timed } from '../report.ts';

const run = promisify(execFile);
const seeds = 1000;
/** The solver's moves. The target is for the first; the second shows what is left when a program does nothing. */
const efforts = [
  { name: 'a quick program, of 20 to 30 ms,', moves: 400_000, atMost: 1.3 },
  { name: 'a program that does nothing', moves: 0 },
];

/** One shell loop on each core, with its share of the seeds. Returns the sum of the scores. */
async function bareLoop(tools: string, solver: string, moves: number, scratch: string): Promise<number> {
  const cores = availableParallelism();
  const loops = Array.from({ length: cores }, (_, core) => {
    const cwd = join(scratch, `loop-${core}`);
    mkdirSync(cwd, { recursive: true });
    const script = `for seed in $(seq ${core} ${cores} ${seeds - 1}); do
      "$0/gen" $seed > $seed.in; "$1" ${moves} < $seed.in > $seed.out; "$0/vis" $seed.in $seed.out; done`;
    return run('sh', ['-c', script, tools, solver], { cwd });
  });
  const scores = (await Promise.all(loops)).flatMap(({ stdout }) => stdout.match(/\d+/g) ?? []);
  return scores.reduce((sum, score) => sum + Number(score), 0);
}

/** The real command in a new per-user folder, so its start-up counts and nothing is cached. */
async function judged(tools: string, solver: string, moves: number, scratch: string): Promise<number> {
  const { argv, env } = nodeCommand();
  const args = ['judge', tools, solver, '--args', String(moves), '--seeds', `0..${seeds - 1}`, '--json'];
  const { stdout } = await run(argv[0], [...argv.slice(1), builtPath('main', 'cli.js'), ...args], {
    env: { ...process.env, ...env, TILTYARD_HOME: join(scratch, 'home') },
    maxBuffer: 1 << 28,
  });
  return (JSON.parse(stdout) as { points: number }).points;
}

const suite: Suite = async (bench) => {
  const [tools, solver, scratch] = ['tools', 'solver', 'round'].map((name) => join(bench.scratch, name));
  mkdirSync(tools);
  const source = join(import.meta.dirname, '..', 'tools', 'contest.c');
  for (const [target, macro] of [
    [join(tools, 'gen'), 'GEN'],
    [join(tools, 'vis'), 'VIS'],
    [solver, 'SOLVER'],
  ])
    execFileSync('cc', ['-O2', `-D${macro}`, '-o', target, source, '-lm']);
  writeFileSync(join(tools, 'tiltyard.yaml'), 'generator: ./gen {seed}\n');

  const rounds = Number(bench.option('rounds')[0] ?? 3);
  for (const { name, moves, atMost } of efforts) {
    const times: number[][] = [[], []];
    const totals = new Set<number>();
    for (let round = 0; round < rounds; round++) {
      for (const [way, play] of [bareLoop, judged].entries()) {
        rmSync(scratch, { recursive: true, force: true });
        times[way].push(await timed(async () => totals.add(await play(tools, solver, moves, scratch))));
      }
    }
    if (totals.size > 1) throw new Error(`the totals differ: ${[...totals].join(', ')}`);
    const [bare, own] = times.map(median);
    const what = `1,000 seeds of ${name} with a generator and a scorer, over a bare loop`;
    const perSeed = (ms: number): string => ((ms * availableParallelism()) / seeds).toFixed(1);
    const detail = `${formatMs(own)} and ${formatMs(bare)}; ${perSeed(own)} and ${perSeed(bare)} ms of a core for each seed`;
    if (atMost) bench.check(what, own / bare, { atMost }, detail);
    else bench.note(`${what}: ${(own / bare).toFixed(2)}; ${detail}`);
  }
};

export default suite;
