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
const userIo = z.enum(['std_io', 'fifo_io']);
const streamFile = z.union([z.literal(''), fileName]);
const schema = z
  .object({
    name: z.string(),
    code: z.string(),
    title: z.string(),
    type,
    task_type: type,
    task_type_params: z.union([z.string(), z.array(z.unknown())]).nullable(),
    user_io: userIo,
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
    task_type_parameters_Batch_io_0_inputfile: streamFile,
    task_type_parameters_Batch_io_1_outputfile: streamFile,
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

const batchSchema = z.tuple([z.string(), z.tuple([streamFile, streamFile]), z.string()]);
const communicationSchema = z.tuple([processes, z.string(), userIo]);

/** The first protocol of the export names its parameters in a text. The second lists them, as CMS keeps them. */
function readParameters(tree: Tree, type: Settings['type'], given: z.infer<typeof schema>): Partial<Settings> {
  const read = <Value>(value: unknown, form: z.ZodType<Value>): Value =>
    settingsOf(tree, 'task_type_params', value, form);
  const built = (compilation = '', input = '', output = ''): Partial<Settings> => ({
    has_grader: compilation === 'alone' ? false : given.has_grader,
    inputFile: input || null,
    outputFile: output || null,
  });
  const { task_type_params: stated } = given;
  if (Array.isArray(stated)) {
    if (type === 'communication') {
      const [num_processes, compilation, user_io] = read(stated, communicationSchema);
      return { ...built(compilation), num_processes, user_io };
    }
    const checked = { has_checker: stated.at(-1) === 'comparator' };
    if (type !== 'batch') return checked;
    const [compilation, files] = read(stated, batchSchema);
    return { ...built(compilation, ...files), ...checked };
  }
  let named: unknown;
  try {
    named = JSON.parse(stated || '{}');
  } catch {
    throw tree.fault('task_type_params in problem.json is not valid JSON.');
  }
  const more = read(named, exportedSchema);
  return {
    ...built(
      more.task_type_parameters_Batch_compilation,
      more.task_type_parameters_Batch_io_0_inputfile,
      more.task_type_parameters_Batch_io_1_outputfile,
    ),
    num_processes: given.num_processes ?? more.task_type_parameters_Communication_num_processes,
  };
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

  return {
    ...given,
    name,
    title: given.title ?? given.name ?? name,
    type,
    exported,
    limits: { cpuMs: Math.round(seconds * 1000), memoryMb },
    inputFile: null,
    outputFile: null,
    ...readParameters(tree, type, given),
  };
}
