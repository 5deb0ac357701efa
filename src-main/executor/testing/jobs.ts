import { readdirSync, readFileSync } from 'node:fs';
import { findGame } from '../../../src-shared/games/index.ts';
import type { Job } from '../../judge/job.ts';
import { programFromFiles } from '../../judge/languages/program.ts';
import { MemoryBlobs } from '../../platform/blobs.ts';
import { jobOf } from '../../problems/evaluate.ts';
import { gameProblem } from '../../problems/game-problem.ts';

export const blobs = new MemoryBlobs();

/** A job of one C program. By default the secret is "a", so the program wins by claiming that. */
export function gameJob(body: string, { game = 'string', test = 'a', file = 'main.c' } = {}): Job {
  const problem = gameProblem(findGame(game)!, blobs);
  const source = file.endsWith('.c') ? `#include <stdio.h>\n#include <unistd.h>\nint main(void) { ${body} }\n` : body;
  const program = programFromFiles(file, [{ path: file, data: Buffer.from(source) }], blobs);
  const limits = { cpuMs: 20_000, memoryMb: 512 };
  return jobOf(problem, [program], problem.readTest('test', Buffer.from(test)), { limits, record: true });
}

export const winning = 'puts("! a");';

export const sleepyJob = (seconds: number) => tagged(gameJob(`usleep(${seconds * 1e6}); ${winning}`));

/** The job with a `tag`, by which its program can be told from any other process. */
export function tagged(job: Job) {
  const tag = `tag-${crypto.randomUUID()}`;
  return { tag, job: { ...job, players: [{ ...job.players[0], args: [tag] }] } };
}

export function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const parent = Number(/\) \S (\d+)/.exec(readFileSync(`/proc/${Number(name)}/stat`, 'utf8'))![1]);
      return [{ pid: Number(name), parent, argv: readFileSync(`/proc/${name}/cmdline`, 'utf8').split('\0') }];
    } catch {
      return [];
    }
  });
}

export const isRunning = (tag: string) => processes().some(({ argv }) => argv[1] === tag);

/** The pids of the workers that a process has started. */
export const workersOf = (pid = process.pid) =>
  processes()
    .filter(({ parent, argv }) => parent === pid && argv.some((word) => word.endsWith('worker.js')))
    .map((worker) => worker.pid);

export const patiently = { timeout: 120_000, interval: 20 };

/** The pid of the program with this tag, and that of its supervisor. */
export const programWith = (tag: string) => processes().find(({ argv }) => argv.includes(tag))!;
