import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { nodeCommand } from '../../src-main/platform/paths.ts';
import { formatMs } from '../../src-shared/format.ts';
import { compile } from '../judge/programs.ts';
import type { Suite } from '../report.ts';

const suite: Suite = async (bench) => {
  const binaries = ['floor.c', 'interactor.c', 'contestant.c'].map((source) => compile(bench, source));
  const { argv, env } = nodeCommand();
  // It runs in a process of its own, since a pinned process stays pinned.
  const worker = join(import.meta.dirname, '..', 'judge', 'interactor-worker.ts');
  const output = execFileSync(argv[0], [...argv.slice(1), worker, ...binaries], { env: { ...process.env, ...env } });
  const { ratio, ours, theirs } = JSON.parse(output.toString()) as Record<string, number>;
  const what = '161,700 round trips through an outside C interactor, recorded, over bare pinned pipes';
  bench.check(what, ratio, { atMost: 2 }, `${formatMs(ours)} against ${formatMs(theirs)}`);
};

export default suite;
