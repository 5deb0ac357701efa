// Which tests a task of TPS has, and the subtasks that they stand in.
import { posix } from 'node:path';
import { z } from 'zod';
import { some, type Tree } from '../tree.ts';
import { figure, readJson, type Settings } from './settings.ts';

export interface Plan {
  /** By the test's name, its line of gen/data in words. That is empty for a test that is only a file. */
  tests: Map<string, string[]>;
  subtasks: { name: string; points: number; tests: string[] }[];
}

/** By the name of each subtask and test set. */
type Members = Map<string, Set<string>>;

async function readData(tree: Tree, { type }: Settings): Promise<[Plan['tests'], Members]> {
  const tests: Plan['tests'] = new Map();
  const members: Members = new Map();
  let [own, prefix, count, subtasks] = [null as Set<string> | null, '', 0, 0];
  for (const [index, line] of (await tree.text('gen/data')).split('\n').entries()) {
    const words = line.match(/\S+/g) ?? [];
    const [command, ...args] = words;
    const fault = (cause: string): Error => tree.fault(`line ${index + 1} of gen/data ${cause}.`);
    if (command === undefined || command.startsWith('#')) continue;
    if (command === '@subtask' || command === '@testset') {
      if (args.length === 0 || members.has(args[0])) throw fault('should give a name that no other has');
      members.set(args[0], (own = new Set()));
      [prefix, count] = [command === '@subtask' ? String(subtasks++) : args[0], 0];
    } else if (!own) throw fault('comes before any @subtask or @testset');
    else if (command === '@include') {
      for (const name of args) {
        if (!members.has(name)) throw fault(`includes ${name}, which is not defined above it`);
        for (const test of members.get(name) ?? []) own.add(test);
      }
    } else if (command.startsWith('@')) throw fault(`has the unknown command ${command}`);
    else {
      const name = type === 'outputonly' ? twoDigits(tests.size + 1) : `${prefix}-${twoDigits(++count)}`;
      tests.set(name, words);
      own.add(name);
    }
  }
  return [tests, members];
}

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** TPS writes it with the tests: a subtask's name and a test's on each line. */
async function readMapping(tree: Tree): Promise<Members> {
  const members: Members = new Map();
  for (const [, name, test] of (await tree.text('tests/mapping')).matchAll(/^[ \t]*(\S+)[ \t]+(\S+)/gm))
    members.set(name, (members.get(name) ?? new Set<string>()).add(test));
  return members;
}

const madeTests = (tree: Tree): Plan['tests'] =>
  new Map(tree.list('tests').flatMap((path) => (path.endsWith('.in') ? [[posix.basename(path, '.in'), []]] : [])));

const points = figure(0, 1e9);
const notMixed = z.literal(false, 'is not supported: a task takes either programs or outputs').optional();

async function readExported(tree: Tree): Promise<Plan> {
  const schema = z.object({
    score: points,
    testcases: z.array(z.string()),
    output_only: notMixed,
    output_optional: notMixed,
  });
  const subtasks = [];
  for (const path of tree.list('subtasks')) {
    const { score, testcases } = await readJson(tree, path, schema);
    subtasks.push({ name: posix.parse(path).name.replace(/^\d+-(?=.)/, ''), points: score, tests: testcases });
  }
  return { tests: madeTests(tree), subtasks };
}

async function readOwn(tree: Tree, settings: Settings): Promise<Plan> {
  const schema = z.object({
    subtasks: z.record(z.string(), z.object({ index: z.number().optional(), score: points })),
  });
  const listed = Object.entries((await readJson(tree, 'subtasks.json', schema)).subtasks);
  const [tests, members] = tree.has('tests/mapping')
    ? [madeTests(tree), await readMapping(tree)]
    : await readData(tree, settings);
  const subtasks = listed
    .sort(([, a], [, b]) => (a.index ?? 0) - (b.index ?? 0))
    .map(([name, { score }]) => ({ name, points: score, tests: [...(members.get(name) ?? [])] }));
  return { tests, subtasks };
}

export async function readPlan(tree: Tree, settings: Settings): Promise<Plan> {
  const { tests, subtasks } = settings.exported ? await readExported(tree) : await readOwn(tree, settings);
  for (const { name, points, tests: own } of subtasks) {
    if (own.length === 0 && points > 0) throw tree.fault(`the subtask ${name} has points, and no tests.`);
    if (subtasks.filter((other) => other.name === name).length > 1)
      throw tree.fault(`two subtasks are called ${name}.`);
    const missing = own.filter((test) => !tests.has(test)).map((test) => `tests/${test}.in`);
    if (missing.length > 0) throw tree.fault(`tests of the subtask ${name} are missing: ${some(missing)}.`);
  }
  return { tests, subtasks: subtasks.filter((subtask) => subtask.tests.length > 0) };
}
