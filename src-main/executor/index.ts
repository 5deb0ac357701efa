// Who runs a job: the local pool, or workers behind Redis.
export { configureFleet, createExecutor, createWindowExecutor, type ExecutorOptions } from './create-executor.ts';
export type { Executor } from './executor.ts';
export { Fleet } from './fleet.ts';
export { LocalPool } from './local-pool.ts';
export { startWorker, type WorkerOptions } from './redis/start-worker.ts';
export { startSpareWorkers } from './spawn-worker.ts';
