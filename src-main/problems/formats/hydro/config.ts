// config.yaml, with the keys of both Hydro and Frontier-CS.
import { posix } from 'node:path';
import { z } from 'zod';
import { plainFileName } from '../../packages/manifest.ts';
import type { Tree } from '../tree.ts';
import { between, oneOf, passedOver, readYaml, settingsOf } from '../yaml.ts';

/** A figure with one of these units, each with what it is multiplied by. */
const amount = (units: Record<string, number>, most: number, example: string): z.ZodType<number> =>
  z
    .string()
    .transform((text) => {
      const [, figure, unit] = /^(\d+(?:\.\d*)?)\s*([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
      return Number(figure) * units[unit];
    })
    .refine((value) => value >= 1 && value <= most, `should be written as ${example} is`);
const time = amount({ '': 1, ms: 1, s: 1000 }, 3_600_000, '1s or 500ms');
const memory = amount({ '': 1, k: 1 / 1024, kb: 1 / 1024, m: 1, mb: 1, mib: 1, g: 1024, gb: 1024 }, 1_048_576, '256m');
const limits = { time, memory, time_limit: time, memory_limit: memory };
const score = between(0, 1e9);
const id = between(0, 1e9);
const source = z.union([z.string(), z.object({ file: z.string() }).transform(({ file }) => file)]);
const rates = z.record(
  z.string(),
  z.string().refine((rate) => Number(rate) === 1, 'is supported only as 1, since all languages have the same limits'),
);

const cases = z.array(z.strictObject({ input: z.string(), output: z.string(), id, score, ...limits }).partial());
const subtask = z
  .strictObject({
    id,
    score,
    type: oneOf('min', 'max', 'sum'),
    if: z.array(id),
    cases,

    // Published problems have comments that touch the figure.
    n_cases: z
      .string()
      .transform((text) => text.replace(/#.*/, ''))
      .pipe(between(1, 100_000) as z.ZodType<number, string>),
    ...limits,
  })
  .partial();

const schema = z
  .strictObject({
    type: z.enum(
      ['default', 'interactive', 'communication'],
      'is supported only as default, interactive or communication',
    ),
    checker_type: z.enum(['default', 'strict', 'testlib'], 'is supported only as default, strict or testlib'),
    checker: source,
    interactor: source,
    manager: source,
    num_processes: between(1, 64).refine(Number.isInteger, 'should be a whole number'),
    filename: z.string().regex(plainFileName, 'should be the plain name of a file'),
    user_extra_files: z.array(z.string()),
    judge_extra_files: z.array(z.string()),
    cases,
    subtasks: z.array(subtask),
    ...limits,
    input_prefix: z.string(),
    input_suffix: z.string(),
    output_prefix: z.string(),
    output_suffix: z.string(),
    multi_pass: z.never('is not supported'),
    time_limit_rate: rates,
    memory_limit_rate: rates,
    ...passedOver('detail validator score'),
  })
  .partial();

export type Subtask = z.infer<typeof subtask>;
export interface Config extends z.infer<typeof schema> {
  path: string;
  /** The folder of its tests. */
  data: string;
  /** The path of a file that it names. */
  find(name: string): string;
}

export async function readConfig(tree: Tree): Promise<Config> {
  const path = tree.first('testdata/config.yaml', 'testdata/config.yml', 'config.yaml') ?? 'config.yaml';
  const data = tree.isFolder('testdata') ? 'testdata' : '.';
  const find = (name: string): string => {
    const found = [posix.join(data, name), posix.normalize(name)].find((each) => tree.has(each));
    if (!found) throw tree.fault(`${posix.join(data, name)} is missing, and ${path} needs it.`);
    return found;
  };
  return { ...settingsOf(tree, path, await readYaml(tree, path), schema), path, data, find };
}
