export {
  addressFrom,
  alsoHereSetting,
  createExecutor,
  createWindowExecutor,
  type ExecutorOptions,
  redisSetting,
} from './create-executor.ts';
export type { Executor } from './executor.ts';
export { Fleet } from './fleet.ts';
export { createLocalPool } from './local-pool.ts';
export type { WorkerOptions } from './redis/start-worker.ts';
