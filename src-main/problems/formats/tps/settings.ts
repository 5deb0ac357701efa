// problem.json, as TPS keeps it and as it exports it for CMS.
import { z } from 'zod';
import { messageOf } from '../../../../src-shared/errors.ts';
import { plainFileName } from '../../packages/manifest.ts';
import { megabyte } from '../format.ts';
import type { Tree } from '../tree.ts';
import { oneOf, settingsOf } from '../yaml.ts';

export async function readJson<Value>(tree: Tree, path: string, schema: z.ZodType<Value>): Promise<Value> {
  const text = await tree.text(path);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw tree.fault(`${path} is not valid JSON: ${messageOf(error)}.`);
  }
  return settingsOf(tree, path, value, schema);
}

export const figure = (min: number, max: number): z.ZodType<number> =>
  z
    .union(
      [
        z.number(),
        z
          .string()
          .regex(/^[\d.]+$/)
          .transform(Number),
      ],
      'should be a number',
    )
    .refine((value) => value >= min && value <= max, `should be from ${min} to ${max}`);

const fileName = z.string().regex(plainFileName, 'should be the plain name of a file');
const type = oneOf('batch', 'communication', 'outputonly', 'twosteps');
const processes = figure(1, 64).refine(Number.isInteger, 'should be a whole number');
const schema = z
  .object({
    name: z.string(),
    code: z.string(),
    title: z.string(),
    type,
    task_type: type,
    task_type_params: z.string().nullable(),
    time_limit: figure(0.001, 3600),
    memory_limit: figure(1, 2 ** 40),
    score_precision: figure(0, 10),
    has_grader: z.boolean(),
    has_checker: z.boolean(),
    has_manager: z.boolean(),
    grader_name: fileName,
    num_processes: processes,
  })
  .partial();

const exportedSchema = z
  .object({
    task_type_parameters_Communication_num_processes: processes,
    task_type_parameters_Batch_compilation: z.string(),
    task_type_parameters_Batch_io_0_inputfile: z.union([z.literal(''), fileName]),
    task_type_parameters_Batch_io_1_outputfile: z.union([z.literal(''), fileName]),
  })
  .partial();

export interface Settings extends z.infer<typeof schema> {
  name: string;
  title: string;
  type: z.infer<typeof type>;
  /** It was exported for CMS, so its tests are made and its folders have other names. */
  exported: boolean;
  limits: { cpuMs: number; memoryMb: number };
  inputFile: string | null;
  outputFile: string | null;
}

export async function readSettings(tree: Tree): Promise<Settings> {
  const given = await readJson(tree, 'problem.json', schema);
  const exported = given.type === undefined;
  const type = given.type ?? given.task_type;
  if (!type) throw tree.fault('problem.json should give the type of the task, such as "Batch".');
  const name = (exported ? given.code : given.name) ?? tree.name;
  if (!plainFileName.test(name))
    throw tree.fault(`the task's name in problem.json should be fit for a file, and is "${name.slice(0, 60)}".`);
  const { time_limit: seconds = type === 'outputonly' ? 10 : 0, memory_limit: memory } = given;
  if (!seconds || (!memory && type !== 'outputonly'))
    throw tree.fault('problem.json should give time_limit and memory_limit.');
  const memoryMb = memory === undefined ? 2048 : exported ? memory / megabyte : memory;
  if (memoryMb < 1 || memoryMb > 1_048_576)
    throw tree.fault(`memory_limit in problem.json should be in ${exported ? 'bytes' : 'MB'}.`);

  let parameters: unknown;
  try {
    parameters = JSON.parse(given.task_type_params || '{}');
  } catch {
    throw tree.fault('task_type_params in problem.json is not valid JSON.');
  }
  const more = settingsOf(tree, 'task_type_params', parameters, exportedSchema);
  return {
    ...given,
    name,
    title: given.title ?? given.name ?? name,
    type,
    exported,
    limits: { cpuMs: Math.round(seconds * 1000), memoryMb },
    has_grader: more.task_type_parameters_Batch_compilation === 'alone' ? false : given.has_grader,
    num_processes: given.num_processes ?? more.task_type_parameters_Communication_num_processes,
    inputFile: more.task_type_parameters_Batch_io_0_inputfile || null,
    outputFile: more.task_type_parameters_Batch_io_1_outputfile || null,
  };
}
