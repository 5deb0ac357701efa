import type { Metric } from '../../../src-shared/compare/types.ts';
import { maxPrograms, usualBudget, type CompareRequest } from '../../../src-shared/contract/compare.ts';
import { games } from '../../../src-shared/games/index.ts';
import type { Limits, Objective } from '../../../src-shared/run.ts';
import { toast } from '../../composables/toast.ts';

export interface ProgramField {
  program: string;
  name: string;
  args: string;
  flags: string;
  env: string;
  note?: string;
}

export interface CompareForm {
  /** A game's id, or a package's path. */
  problem: string;
  programs: ProgramField[];
  /** Test files and folders. With none, the tests are generated. */
  tests: string[];
  ranges: Record<string, [number, number]>;
  seed: string;
  /** For an outside generator. With none, it makes new tests as they are needed. */
  seeds: string;
  /** Null where the problem says which way is better. */
  objective: Objective | null;
  stop: 'clear' | 'count';
  runs: number;
  budget: number;
  /** Null leaves them to the problem. */
  limits: Limits | null;
  metric: Metric;
  cache: boolean;
  portable: boolean;
  watch: boolean;
}

export function emptyForm(): CompareForm {
  return {
    problem: games[0].id,
    programs: [],
    tests: [],
    ranges: {},
    seed: '',
    seeds: '',
    objective: null,
    stop: 'clear',
    runs: 100,
    budget: usualBudget,
    limits: null,
    metric: 'cost',
    cache: true,
    portable: false,
    watch: false,
  };
}

export function addPrograms(form: CompareForm, programs: readonly string[]): void {
  for (const program of programs) {
    if (form.programs.length === maxPrograms) return toast.error(`Compare ${maxPrograms} programs at most.`);
    form.programs.push({ program, name: '', args: '', flags: '', env: '' });
  }
}

export function toRequest(form: CompareForm, generated: boolean): CompareRequest {
  const { stop, runs, limits, seed, ranges, objective, ...rest } = form;
  const seeds = (generated && form.seeds.trim()) || undefined;
  return {
    ...rest,
    seed: seed || undefined,
    seeds,
    objective: objective ?? undefined,
    ranges: generated ? ranges : {},
    runs: generated && !seeds && stop === 'count' ? runs : undefined,
    limits: limits ?? {},
  };
}
