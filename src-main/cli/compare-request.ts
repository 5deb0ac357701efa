import type { Metric } from '../../src-shared/compare/types.ts';
import { maxPrograms, type CompareRequest } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import { givenLimits, type LimitOptions } from './options.ts';

export interface CompareOptions extends LimitOptions {
  runs?: number;
  maxRuns: number;
  test?: string[];
  seed?: string;
  param?: string[];
  args?: string[];
  flags?: string[];
  name?: string[];
  metric: Metric;
  jobs?: number;
  redis?: string;
  portable?: boolean;
  cache: boolean;
  watch?: boolean;
  failIfWorse?: boolean;
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
}

function parseRange(text: string): [string, [number, number]] {
  const [, name, low, high] = /^(\w+)=(\d*\.?\d+)(?:\.\.(\d*\.?\d+))?$/.exec(text) ?? [];
  if (!name) throw new UserError(`Cannot read --param ${text}. Write it like n=101 or k=2..10.`);
  return [name.toLowerCase(), [Number(low), Number(high ?? low)]];
}

/** Each program's share of a repeated flag, whose values are "2=text" for the second program or "text" for all. */
function perProgram(flag: string, values: readonly string[] = [], count: number): string[] {
  const shares = Array.from({ length: count }, (): string[] => []);
  for (const value of values) {
    const [prefix = '', place] = /^(\d+)=/.exec(value) ?? [];
    const takers = place === undefined ? shares : shares.filter((_, index) => index + 1 === Number(place));
    if (takers.length === 0)
      throw new UserError(`${flag} ${value} is for program ${place}, but they go from 1 to ${count}.`);
    for (const share of takers) share.push(value.slice(prefix.length));
  }
  return shares.map((share) => share.join(' '));
}

export function compareRequest(problem: string, programs: readonly string[], options: CompareOptions): CompareRequest {
  if (programs.length > maxPrograms) throw new UserError(`Compare ${maxPrograms} programs at most.`);
  const [args, flags, names] = (['args', 'flags', 'name'] as const).map((flag) =>
    perProgram(`--${flag}`, options[flag], programs.length),
  );
  return {
    problem,
    programs: programs.map((program, index) => ({
      program,
      args: args[index],
      flags: flags[index],
      name: names[index],
    })),
    tests: options.test,
    seed: options.seed,
    ranges: Object.fromEntries(options.param?.map(parseRange) ?? []),
    runs: options.runs,
    budget: options.maxRuns,
    limits: givenLimits(options),
    metric: options.metric,
    cache: options.cache,
    portable: options.portable ?? false,
    watch: options.watch ?? false,
  };
}
