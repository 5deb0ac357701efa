import { z } from 'zod';
import { plainFileName } from '../../packages/manifest.ts';
import type { Tree } from '../tree.ts';
import { between, number, oneOf, passedOver, readYaml, settingsOf } from '../yaml.ts';

export const taskFile = 'task.yaml';

const whole = (min: number, max: number): z.ZodType<number> =>
  between(min, max).refine(Number.isInteger, 'should be a whole number');
const fileName = z.string().regex(plainFileName, 'should be the plain name of a file');
const tests = z.union([z.string(), z.array(z.string())]);
const points = between(0, 1e9);
const subtask = z.union([
  z.tuple([points, tests], z.unknown()).transform(([points, tests]) => ({ points, tests })),
  z
    .object({ max_score: points, testcases: tests })
    .transform((each) => ({ points: each.max_score, tests: each.testcases })),
]);

const schema = z
  .strictObject({
    name: fileName,
    title: z.string(),
    time_limit: between(0.001, 3600),
    memory_limit: between(1, 1_048_576),
    n_input: whole(1, 100_000),
    infile: fileName,
    outfile: fileName,
    total_value: points,
    score_type: z.enum(['Sum', 'GroupMin', 'GroupMul'], 'is supported only as Sum, GroupMin or GroupMul'),
    score_type_parameters: z.union([number, z.array(subtask)]),
    score_precision: whole(0, 10),
    score_mode: z.string(),
    output_only: oneOf('true', 'false', 'yes', 'no', 'on', 'off').transform((word) =>
      ['true', 'yes', 'on'].includes(word),
    ),
    output_only_testcases: z.never('is not supported: a task takes either programs or outputs'),
    output_optional_testcases: z.never('is not supported: a task takes either programs or outputs'),
    num_processes: whole(1, 64),
    user_io: oneOf('std_io', 'fifo_io'),
    primary_language: z.string(),
    // A contest of Tiltyard's has settings of its own for these.
    ...passedOver(
      'version public_testcases risultati feedback_level max_submission_number max_user_test_number min_submission_interval min_user_test_interval',
    ),
  })
  .partial();
export type Settings = z.infer<typeof schema>;

const olderNames = { nome_breve: 'name', nome: 'title', timeout: 'time_limit', memlimit: 'memory_limit' };

export async function readSettings(tree: Tree): Promise<Settings> {
  const value = await readYaml(tree, taskFile);
  const renamed = Object.entries(typeof value === 'object' && value !== null ? value : {})
    .filter(([key]) => !key.startsWith('token_'))
    .map(([key, inner]) => [olderNames[key as keyof typeof olderNames] ?? key, inner]);
  const settings = settingsOf(tree, taskFile, Object.fromEntries(renamed), schema);
  // Left empty, these mean the standard streams. Left out, they mean files.
  const text = await tree.text(taskFile);
  const unless = (key: string, name: string): string | undefined =>
    new RegExp(`(^|[{,])\\s*["']?${key}["']?\\s*:`, 'm').test(text) ? undefined : name;
  return {
    ...settings,
    infile: settings.infile ?? unless('infile', 'input.txt'),
    outfile: settings.outfile ?? unless('outfile', 'output.txt'),
  };
}
