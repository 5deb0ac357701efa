// Which tests a config.yaml means, and what each is worth. Hydro and Frontier-CS differ in both.
import { posix } from 'node:path';
import type { Limits } from '../../../../src-shared/run.ts';
import { type Group, plainGroup, type Worth } from '../../packages/manifest.ts';
import { pairFiles } from '../folder/pairing.ts';
import { shareOf, wholeOf } from '../olympiad.ts';
import { some, type Tree } from '../tree.ts';
import type { Config, Subtask } from './config.ts';

type Case = NonNullable<Subtask['cases']>[number];

export interface Scoring {
  /** `input` and `answer` are paths, or null for an empty file. */
  tests: { name: string; input: string | null; answer: string | null; worth: Worth }[];
  root: Group;
  limits: Limits;
}

/** A problem has one pair of limits here. */
function limitsOf(tree: Tree, config: Config, subtasks: Subtask[]): Limits {
  const cases = subtasks.flatMap((subtask) => (subtask.cases ?? []).map((each) => [each, subtask, config]));
  const one = (key: 'time' | 'memory', usual: number, unit: string): number => {
    const stated = cases.map(
      (levels) => levels.map((level) => level[`${key}_limit`] ?? level[key]).find(Boolean) ?? usual,
    );
    const [value = usual, ...others] = new Set(stated);
    if (others.length === 0) return Math.round(value);
    const all = some([value, ...others].map((each) => `${each} ${unit}`));
    throw tree.fault(
      `its tests have different ${key} limits, which is not supported: ${all}. Give them one in ${config.path}.`,
    );
  };
  return { cpuMs: one('time', 1000, 'ms'), memoryMb: one('memory', 256, 'MB') };
}

/** The inputs and answers that lie among its tests, named from there. */
function casesIn(tree: Tree, { data, type = 'default' }: Config): Required<Pick<Case, 'input' | 'output'>>[] {
  const paths = tree.under(data).map((path) => posix.relative(data, path));
  const { pairs, rivals } = pairFiles(paths, type !== 'default');
  if (rivals) throw tree.fault(`${rivals.join(' and ')} are both for one test. Remove or rename one.`);
  return pairs.flatMap(({ input, answer }) =>
    answer === null && type === 'default' ? [] : { input, output: answer ?? '' },
  );
}

const pathOf = (config: Config, name: string | undefined): string | null =>
  !name || name === '/dev/null' ? null : config.find(name);

function distinctly(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  };
}

const stemOf = ({ input = 'test' }: Case): string => input.replace(/\.(in|txt)$/i, '');

/** Frontier-CS takes the mean over all tests, those that config.yaml leaves out included. */
export function frontierScoring(tree: Tree, config: Config): Scoring {
  const { input_prefix = '', input_suffix = '.in', output_prefix = '', output_suffix = '.ans' } = config;
  let number = 0;
  const numbered = (): Case => ({
    input: `${input_prefix}${++number}${input_suffix}`,
    output: `${output_prefix}${number}${output_suffix}`,
  });
  const subtasks = (config.subtasks ?? []).map((subtask) => ({
    ...subtask,
    cases:
      subtask.n_cases === undefined ? [...(subtask.cases ?? [])] : Array.from({ length: subtask.n_cases }, numbered),
  }));
  const listed = new Set(subtasks.flatMap(({ cases }) => cases.map(({ input }) => input)));
  subtasks.at(-1)?.cases.push(...casesIn(tree, config).filter(({ input }) => !listed.has(input)));
  if (subtasks.length > 1)
    tree.warnings.add('As in Frontier-CS, every test is worth an equal share, whatever the scores of the subtasks.');
  const cases = subtasks.flatMap((subtask) => subtask.cases);
  const named = distinctly();
  const answerOf = ({ output = '' }: Case): string | null => {
    const names = [output.replace(/\.out$/, '.ans'), output, output.replace(/\.ans$/, '.out')];
    return pathOf(config, names.find((name) => tree.has(posix.join(config.data, name))) ?? output);
  };
  const tests = cases.map((each) => ({
    name: named(stemOf(each)),
    input: pathOf(config, each.input),
    answer: answerOf(each),
    worth: shareOf(100 / cases.length),
  }));
  return { tests, root: wholeOf(tests.map(({ name }) => name)), limits: limitsOf(tree, config, subtasks) };
}

/** Those that state no score share what is left in whole points, of which the last get one more. */
function withScores<Part extends { score?: number }>(parts: Part[], total: number): (Part & { score: number })[] {
  const left = Math.max(0, total - parts.reduce((sum, { score = 0 }) => sum + score, 0));
  const open = parts.filter(({ score }) => !score);
  const shareAt = (index: number): number =>
    Math.floor(left / open.length) + Number(index >= open.length - (left % open.length));
  const shares = new Map(open.map((part, index) => [part, shareAt(index)]));
  return parts.map((part) => ({ ...part, score: shares.get(part) ?? part.score ?? 0 }));
}

/** Where it lists no tests, `2-1.in` is of the second subtask, and tests with one number are added up. */
function subtasksFromFiles(tree: Tree, config: Config): Subtask[] {
  const subtasks = new Map((config.subtasks ?? []).map((subtask, index) => [subtask.id ?? index + 1, subtask]));
  const found = new Map<number, Subtask & { cases: Case[] }>();
  for (const each of casesIn(tree, config)) {
    const number = /(\d+)[-_]\d+\.\w+$/.exec(each.input)?.[1];
    const id = Number(number ?? 1);
    if (!found.has(id)) found.set(id, { ...(subtasks.get(id) ?? { type: number ? 'min' : 'sum' }), id, cases: [] });
    found.get(id)?.cases.push(each);
  }
  return [...new Map<number, Subtask>([...subtasks, ...found])].map(([id, subtask]) => ({ ...subtask, id }));
}

const byId = (a: { id?: number }, b: { id?: number }): number => (a.id ?? NaN) - (b.id ?? NaN) || 0;
const nameOf = (id: number): string => `Subtask ${id}`;

function checkRequirements(tree: Tree, { path }: Config, groups: Group[]): void {
  const earlier = new Set<string>();
  for (const { name, requires, members } of groups) {
    if (earlier.has(name)) throw tree.fault(`${path} has ${name} twice.`);
    if (members.length === 0) throw tree.fault(`${name} in ${path} has no tests.`);
    const odd = requires.find((other) => !earlier.has(other));
    if (odd) throw tree.fault(`${name} in ${path} depends on ${odd}, which is not a subtask before it.`);
    earlier.add(name);
  }
}

export function hydroScoring(tree: Tree, config: Config): Scoring {
  const listed: Subtask[] = config.cases?.length ? [{ cases: config.cases, type: 'sum' }] : (config.subtasks ?? []);
  const subtasks = listed.some(({ cases }) => cases?.length) ? listed : subtasksFromFiles(tree, config);
  const tests: Scoring['tests'] = [];
  const named = distinctly();
  const groups = withScores(subtasks.toSorted(byId), 100).map((subtask, index): Group => {
    const { id = index + 1, type = 'min', score, cases = [] } = subtask;
    const sorted = cases.toSorted(byId);
    const scored =
      type === 'sum' ? withScores(sorted, score) : sorted.map((each) => ({ ...each, score: each.score || score }));
    const own = scored.map((each) => ({
      name: named(subtasks.length > 1 ? `${id}/${stemOf(each)}` : stemOf(each)),
      input: pathOf(config, each.input),
      answer: pathOf(config, each.output),
      worth: {
        accepted: type === 'min' ? Math.min(score, each.score) : each.score,
        rejected: 0,
        given: 'whole' as const,
      },
    }));
    tests.push(...own);
    const worths = own.map(({ worth }) => worth.accepted);
    return {
      ...plainGroup,
      name: nameOf(id),
      members: own.map(({ name }) => name),
      aggregate: type,
      requires: (subtask.if ?? []).map(nameOf),
      // To Hydro, a part of the points is a failure.
      passMark: type === 'sum' ? worths.reduce((sum, worth) => sum + worth, 0) : Math[type](...worths),
    };
  });
  checkRequirements(tree, config, groups);
  return { tests, root: wholeOf(groups), limits: limitsOf(tree, config, subtasks) };
}
