import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { builtPath, nodeCommand } from '../platform/index.ts';

/** More would mostly be in the way of a short run. */
const maxSpares = 4;
const spares: ChildProcess[] = [];

function spawnWorker(): ChildProcess {
  const { argv, env } = nodeCommand();
  return spawn(argv[0], [...argv.slice(1), builtPath('main', 'worker.js')], {
    // Node would read these certificates as it starts, and a worker connects to nothing.
    env: { ...process.env, ...env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ['pipe', 'ignore', 'pipe', 'ipc', 'pipe'],
    serialization: 'advanced',
    // Ctrl-C is for the app to act on. Reaching a program, it would become that program's verdict.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
}

/** Starts workers while this process still loads the pool and reads the problem. Those that it never takes end with it. */
export function startSpareWorkers(atMost = maxSpares): void {
  process.once('exit', () => spares.forEach((child) => child.kill('SIGKILL')));
  try {
    while (spares.length < Math.min(atMost, maxSpares, availableParallelism())) {
      const child = spawnWorker().on('error', () => {});
      if (child.pid === undefined) return;
      for (const handle of [child, child.channel, ...(child.stdio as (Socket | null)[])]) handle?.unref();
      spares.push(child);
    }
  } catch {
    // The pool will try again, and say what the system refused.
  }
}

/** A worker's process that has not had a job yet. */
export function newWorker(): ChildProcess {
  for (let child; (child = spares.shift());) if (child.exitCode === null && child.signalCode === null) return child;
  return spawnWorker();
}
