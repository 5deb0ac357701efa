import { InvalidArgumentError } from 'commander';
import type { Limits } from '../../src-shared/run.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function decimalNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}, with a point before any decimals.`);
  };
}

/** For a flag that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

// To be spread into `command.option(...)`.
export const jsonOption = ['--json', 'print one JSON document'] as const;
export const jobsOption = ['--jobs <n>', 'runs at once (default: one for each core)', wholeNumber(1, 1024)] as const;
export const redisOption = [
  '--redis <url>',
  'judge on the workers of this Redis ("none" overrides the settings)',
] as const;
export const portableOption = ['--portable', 'use the portable runner, which does not isolate programs'] as const;
export const timeLimitOption = ['--time-limit <seconds>', 'CPU limit of a run', decimalNumber(0.01, 3600)] as const;
export const memoryLimitOption = ['--memory-limit <mb>', 'memory limit of a run', wholeNumber(1, 1_048_576)] as const;

export interface LimitOptions {
  timeLimit?: number;
  memoryLimit?: number;
}

export function givenLimits({ timeLimit, memoryLimit }: LimitOptions): Partial<Limits> {
  return {
    ...(timeLimit !== undefined && { cpuMs: Math.round(timeLimit * 1000) }),
    ...(memoryLimit !== undefined && { memoryMb: memoryLimit }),
  };
}
