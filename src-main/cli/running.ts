import { createExecutor, type Executor, type ExecutorOptions } from '../executor/index.ts';

export async function withExecutor<Result>(
  options: ExecutorOptions,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const executor = createExecutor(options);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

/** Aborts at the first Ctrl-C or request to end, so that the contest is closed cleanly. A second one ends at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => controller.abort(signal));
  return controller.signal;
}
