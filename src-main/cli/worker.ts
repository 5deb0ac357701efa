import type { Command } from 'commander';
import { once } from 'node:events';
import { counted } from '../../src-shared/format.ts';
import { startWorker, type WorkerOptions } from '../executor/index.ts';
import { jobsOption, portableOption } from './options.ts';
import { print, warn } from './output.ts';
import { interruption } from './running.ts';

async function work(options: WorkerOptions): Promise<void> {
  const { machine, label, close } = await startWorker(options, warn);
  const languages = ['executables', ...machine.languages.map(({ name }) => name)].join(', ');
  print(`${machine.name} takes jobs from ${label}, ${machine.slots} at a time: ${languages}. Ctrl-C stops it.`);
  await once(interruption(), 'abort');
  await close();
  print(`Stopped after ${counted(machine.judged, 'run')}.`);
  // BullMQ may still be waiting for a Redis that is gone.
  process.exit();
}

export function workerCommand(program: Command): void {
  program
    .command('worker')
    .description('judge for a contest or a comparison on another machine')
    .requiredOption('--redis <url>', 'where the jobs are, as redis://:PASSWORD@HOST:PORT')
    .option(...jobsOption)
    .option('--name <name>', 'what the host sees it as (default: the host name and process id)')
    .option('--allow-unisolated', 'work even if this machine cannot isolate programs')
    .option(...portableOption)
    .action(work);
}
