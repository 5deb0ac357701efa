import type { Group } from '../../packages/manifest.ts';
import { subtask, wholeOf } from '../olympiad.ts';
import type { Tree } from '../tree.ts';
import { type Settings, taskFile } from './settings.ts';

export interface Scoring {
  /** The tests' names, which are their numbers from 000. */
  names: string[];
  /** What each is worth. */
  each: number;
  root: Group;
}

const namesOf = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(index).padStart(3, '0'));

/** A line of gen/GEN is a test, and a comment "ST: 20" starts a subtask. Tests before any have the points null. */
async function readGen(tree: Tree): Promise<{ points: number | null; count: number }[]> {
  const parts = [{ points: null as number | null, count: 0 }];
  for (const [index, line] of (await tree.text('gen/GEN')).split('\n').entries()) {
    const [, test, command = '', rest] = /^([^#]*)(?:#\s*(ST:|COPY:)?(.*))?$/.exec(line.trim()) ?? [];
    const where = `line ${index + 1} of gen/GEN`;
    if (test && command) throw tree.fault(`${where} has both a test and ${command}. Give each a line of its own.`);
    if (command !== 'ST:') parts[parts.length - 1].count += Number(Boolean(test || command));
    else if (/^\s*\d+$/.test(rest)) parts.push({ points: Number(rest), count: 0 });
    else throw tree.fault(`${where} should give the subtask's points as a whole number, as in "# ST: 20".`);
  }
  if (parts.length > 1 && parts[0].count > 0)
    throw tree.fault('gen/GEN has tests before its first "# ST:" line, which belong to no subtask.');
  return parts.length > 1 ? parts.slice(1) : parts;
}

/** A subtask's tests are the next so many, those that a pattern matches, or a list. */
function subtasksOf(
  tree: Tree,
  parts: { points: number; tests: string | string[] }[],
  names: string[],
  aggregate: Group['aggregate'],
): Group[] {
  // Every scalar is read as text, and a pattern of digits would start with a 0.
  const byCount = parts.every(({ tests }) => typeof tests === 'string' && /^(0|[1-9]\d*)$/.test(tests));
  let taken = 0;
  const matching = (pattern: string): string[] => {
    try {
      const expression = new RegExp(`^(?:${pattern})`);
      return names.filter((name) => expression.test(name));
    } catch {
      throw tree.fault(`"${pattern}" in ${taskFile} is not a regular expression.`);
    }
  };
  const groups = parts.map(({ points, tests }, index) => {
    const members = byCount
      ? names.slice(taken, (taken += Number(tests)))
      : Array.isArray(tests)
        ? tests
        : matching(tests);
    const name = `Subtask ${index + 1}`;
    const unknown = members.find((member) => !names.includes(member));
    if (unknown !== undefined)
      throw tree.fault(`${name} names the test "${unknown}", and the tests are ${names[0]} to ${names.at(-1)}.`);
    if (members.length === 0) throw tree.fault(`${name} has no tests.`);
    return subtask(name, points, members, aggregate);
  });
  if (taken > names.length)
    throw tree.fault(`its subtasks have ${taken} tests, and n_input in ${taskFile} is ${names.length}.`);
  return groups;
}

export async function readScoring(tree: Tree, settings: Settings): Promise<Scoring> {
  const { score_type: type, score_type_parameters: parameters, n_input: stated, score_precision: decimals } = settings;
  const summed = (names: string[], each: number): Scoring => ({ names, each, root: wholeOf(names, decimals) });
  if (type !== undefined && parameters !== undefined && stated !== undefined) {
    const names = namesOf(stated);
    if ((type === 'Sum') === Array.isArray(parameters))
      throw tree.fault(
        `score_type_parameters in ${taskFile} should be ${type === 'Sum' ? 'a number' : 'a list of subtasks'} for ${type}.`,
      );
    if (!Array.isArray(parameters)) return summed(names, parameters);
    return {
      names,
      each: 1,
      root: wholeOf(subtasksOf(tree, parameters, names, type === 'GroupMul' ? 'product' : 'min'), decimals),
    };
  }
  if ((type ?? parameters) !== undefined)
    tree.warnings.add(
      `As in CMS, score_type in ${taskFile} has no effect without both score_type_parameters and n_input.`,
    );

  if (!tree.has('gen/GEN') && stated === undefined)
    throw tree.fault(`nothing says how many tests it has. Add n_input to ${taskFile}.`);
  const parts = tree.has('gen/GEN') ? await readGen(tree) : [{ points: null, count: stated ?? 0 }];
  const names = namesOf(parts.reduce((sum, { count }) => sum + count, 0));
  if (stated !== undefined && stated !== names.length)
    throw tree.fault(`gen/GEN lists ${names.length} tests, and n_input in ${taskFile} is ${stated}. Make them agree.`);
  if (parts[0].points === null) return summed(names, (settings.total_value ?? 100) / names.length);
  const counted = parts.map(({ points, count }) => ({ points: points ?? 0, tests: String(count) }));
  const total = counted.reduce((sum, { points }) => sum + points, 0);
  if (total !== 100) throw tree.fault(`the subtasks of gen/GEN come to ${total} points, and CMS takes only 100.`);
  return { names, each: 1, root: wholeOf(subtasksOf(tree, counted, names, 'min'), decimals) };
}
