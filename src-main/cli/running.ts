import { createExecutor, type Executor, type ExecutorOptions } from '../executor/index.ts';
import { keepBytecode, stopSignals } from '../platform/index.ts';

export async function withExecutor<Result>(
  options: ExecutorOptions,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const executor = createExecutor(options);
  try {
    const result = await work(executor);
    // By then the result has been printed.
    process.once('beforeExit', keepBytecode);
    return result;
  } finally {
    await executor.close();
  }
}

/** A terminal signals the launcher too, which passes that on. What follows this closely is the same request. */
const echoMs = 1000;

/** Aborts at the first Ctrl-C or request to end, so that the work ends in good order. A second one ends at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  function onSignal(signal: NodeJS.Signals): void {
    if (controller.signal.aborted) return;
    controller.abort(signal);
    setTimeout(() => stopSignals.forEach((each) => process.off(each, onSignal)), echoMs).unref();
  }
  for (const signal of stopSignals) process.on(signal, onSignal);
  return controller.signal;
}
