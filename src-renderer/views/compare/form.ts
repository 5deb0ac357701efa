import type { Metric } from '../../../src-shared/compare/types.ts';
import { maxPrograms, usualBudget, type CompareRequest } from '../../../src-shared/contract/compare.ts';
import { type LeagueRequest, maxBots } from '../../../src-shared/contract/league.ts';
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
  /** These four are for a game of several players, and `players` is null for any other. */
  players: number | null;
  against: ProgramField[];
  league: boolean;
  /** Null leaves it to the number of bots. */
  games: number | null;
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
  /** Null leaves them all to the problem. A terminal may have set only some. */
  limits: Partial<Limits> | null;
  metric: Metric;
  cache: boolean;
  portable: boolean;
  watch: boolean;
}

export function emptyForm(): CompareForm {
  return {
    problem: games[0].id,
    programs: [],
    players: null,
    against: [],
    league: false,
    games: null,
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

export function fieldOf(choice: CompareRequest['programs'][number]): ProgramField {
  const { program, name = '', args = '', flags = '', env = '' } = choice;
  return { program, name, args, flags, env };
}

export const limitsField = (limits: Partial<Limits>): CompareForm['limits'] =>
  Object.values(limits).some((limit) => limit !== undefined) ? limits : null;

export function addPrograms(form: CompareForm, programs: readonly string[], list = form.programs): void {
  const most = form.league && list === form.programs ? maxBots : maxPrograms;
  for (const program of programs) {
    if (list.length >= most) return toast.error(`This list takes ${most} programs at most.`);
    list.push(fieldOf({ program }));
  }
}

export function toRequest(form: CompareForm, generated: boolean): CompareRequest {
  const { problem, programs, tests, budget, metric, cache, portable, watch } = form;
  const { stop, runs, limits, seed, ranges, objective, against } = form;
  const players = form.players ?? undefined;
  const seeds = (generated && form.seeds.trim()) || undefined;
  return {
    ...{ problem, programs, tests, budget, metric, cache, portable, watch },
    ...(players && { players, against }),
    seed: seed || undefined,
    seeds,
    objective: objective ?? undefined,
    ranges: generated ? ranges : {},
    runs: generated && !seeds && stop === 'count' ? runs : undefined,
    limits: limits ?? {},
  };
}

export function toLeagueRequest(form: CompareForm): LeagueRequest {
  const { problem, programs, tests, portable, watch } = form;
  return {
    ...{ problem, programs, tests, portable, watch },
    players: form.players ?? undefined,
    games: form.games ?? undefined,
    seed: form.seed || undefined,
    limits: form.limits ?? {},
  };
}
