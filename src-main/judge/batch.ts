import { type CommandOptions, type CommandResult, runCommand } from './command.ts';
import { succeeded } from './ending.ts';
import { bestOf } from './repeat.ts';
import type { Runnable } from './runnable.ts';
import { specOf } from './runner.ts';
import { type Fault, faultOf } from './verdict.ts';

export interface Batch extends Omit<CommandOptions, 'argv' | 'env' | 'origin'> {
  runnable: Runnable;
}

/** Runs a submission that reads its whole input and writes its whole output. Without a fault, the output decides. */
export async function runBatch({ runnable, ...options }: Batch): Promise<CommandResult & { fault: Fault | null }> {
  const { limits } = options;
  const readable = [...runnable.readable, ...(options.readable ?? [])];
  const command = { countStderr: false, ...specOf(runnable, limits), ...options, readable };
  const result = await bestOf(
    limits,
    () => runCommand(command),
    ({ cpuMs }) => cpuMs,
    succeeded,
  );
  // Nobody waits for a batch program's next line, so one that sleeps is only slow.
  const ending = result.exceeded === 'asleep' ? { ...result, exceeded: 'wall' as const } : result;
  return { ...result, fault: faultOf(ending, runnable, limits) };
}
