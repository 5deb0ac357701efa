import type { CompareRequest } from '../../../../src-shared/contract/compare.ts';
import { type TuneRequest, usualRuns } from '../../../../src-shared/contract/tune.ts';
import { messageOf } from '../../../../src-shared/errors.ts';
import { parseDefaults, parseKnob } from '../../../../src-shared/tune/knobs.ts';
import { type CompareForm, fieldOf, limitsField } from '../form.ts';

export interface KnobField {
  name: string;
  /** As on the command line: 1..9, 0.1..100:log or a,b,c. */
  values: string;
  /** What the untuned program gets. Empty for nothing. */
  untuned: string;
}

export interface TuneForm {
  program: string;
  args: string;
  flags: string;
  env: string;
  knobs: KnobField[];
  budget: number;
}

export const emptyKnob = (): KnobField => ({ name: '', values: '', untuned: '' });

export function emptyTuneForm(): TuneForm {
  return { program: '', args: '', flags: '', env: '', knobs: [emptyKnob()], budget: usualRuns };
}

/** What the knob is taken for, or why it cannot be read. */
export function readingOf({ name, values }: KnobField): { text: string; isBad: boolean } | null {
  if (!name.trim() || !values.trim()) return null;
  try {
    const knob = parseKnob(`${name}=${values}`);
    if (knob.kind === 'list') return { text: `One of ${knob.choices.length} values`, isBad: false };
    const text = `${knob.kind === 'whole' ? 'Whole' : 'Real'} numbers${knob.log ? ', on a logarithmic scale' : ''}`;
    return { text, isBad: false };
  } catch (error) {
    return { text: messageOf(error), isBad: true };
  }
}

export function toTuneRequest({ knobs, ...own }: TuneForm, compared: CompareRequest): TuneRequest {
  const { problem, tests, seed, seeds, objective, ranges, limits, metric, portable, against, players } = compared;
  const filled = knobs.filter((knob) => Object.values(knob).some((text) => text.trim()));
  return {
    ...{ problem, tests, seed, seeds, objective, ranges, limits, metric, portable, against, players, ...own },
    knobs: filled.map(({ name, values }) => `${name}=${values}`),
    defaults: filled.flatMap(({ name, untuned }) => (untuned.trim() ? `${name}=${untuned}` : [])),
  };
}

export function tuneFormOf(request: TuneRequest): TuneForm {
  const { program, args = '', flags = '', env = '', budget } = request;
  const defaults = parseDefaults(request.defaults);
  const knobs = request.knobs.map((text) => {
    const [name, values] = text.split(/=(.*)/).map((part) => part.trim());
    return { name, values, untuned: String(defaults[name] ?? '') };
  });
  return { program, args, flags, env, budget, knobs };
}

/** Sets the problem and the tests, which the two forms share. */
export function fillCompareForm(form: CompareForm, request: TuneRequest): void {
  const {
    problem,
    tests = [],
    seed = '',
    seeds = '',
    ranges = {},
    metric,
    portable,
    limits,
  } = structuredClone(request);
  const isSame = problem === form.problem;
  Object.assign(form, { problem, tests, seed, seeds, metric, portable });
  Object.assign(form, {
    players: request.players ?? null,
    against: (request.against ?? []).map(fieldOf),
    league: false,
    objective: request.objective ?? (isSame ? form.objective : null),
    ranges: isSame ? { ...form.ranges, ...ranges } : ranges,
    limits: limitsField(limits),
  });
}
