import { z } from 'zod';
import { messageOf } from '../../../src-shared/errors.ts';
import { parseYaml } from '../../../src-shared/yaml.ts';
import { decimal } from '../tasks/compare-output.ts';
import { some, type Tree } from './tree.ts';

// Every scalar is read as its text, so that 1e-6 and 10.0 reach validators and statements as they were written.
export const number = z
  .string('should be a number')
  .trim()
  .regex(decimal, 'should be a number, with a point before any decimals')
  .transform(Number)
  .pipe(z.number('is too large'));
export const between = (min: number, max: number): z.ZodType<number> =>
  number.refine((value) => value >= min && value <= max, `should be from ${min} to ${max}`);
export const words = z.union(
  [z.array(z.string()), z.string().transform((text) => text.split(/\s+/).filter(Boolean))],
  'should be words, or a list of them',
);
export const oneOf = <const Choice extends string>(...choices: Choice[]): z.ZodType<Choice> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, `should be ${choices.join(' or ')}`));

/** Keys that are understood, and play no part in judging. */
export const passedOver = (names: string): object =>
  Object.fromEntries(names.split(' ').map((name) => [name, z.unknown()]));

/** A key with nothing after it is as good as none. */
const withoutBlanks = (key: unknown, value: unknown): unknown =>
  key !== '' && (value === null || ['', '~', 'null'].includes(value as string)) ? undefined : value;

export async function readYaml(tree: Tree, path: string, fill = (text: string) => text): Promise<unknown> {
  // Text that is pasted from a page may have no-break spaces.
  const text = fill(await tree.text(path)).replaceAll('\u00a0', ' ');
  try {
    return (
      parseYaml(text, { reviver: (key, value) => (/^\d+$/.test(String(key)) ? value : withoutBlanks(key, value)) }) ||
      {}
    );
  } catch (error) {
    const isMisquoted = /escape sequence|at node end/.test(messageOf(error));
    const advice = isMisquoted ? ' Put the whole value in single quotes.' : '';
    throw tree.fault(`${path} is not valid YAML: ${messageOf(error)}.${advice}`);
  }
}

/** Checks a file's settings against a schema of strict objects. A key that it lacks is named in a warning. */
export function settingsOf<Settings>(
  tree: Tree,
  path: string,
  value: unknown,
  schema: z.ZodType<Settings>,
  label = path,
): Settings {
  const first = schema.safeParse(value);
  if (first.success) return first.data;
  const unknown: string[] = [];
  for (const issue of first.error.issues) {
    const found = issue.path.reduce((inner, key) => (inner as Record<PropertyKey, unknown>)?.[key], value);
    if (issue.code !== 'unrecognized_keys') {
      const where = issue.path.length > 0 ? `${issue.path.join('.')} in ${path}` : path;
      const need = issue.message.startsWith('Invalid') ? 'is not of the form that the format asks for' : issue.message;
      throw tree.fault(`${where} ${need}${typeof found === 'string' ? `, and is "${found.slice(0, 60)}"` : ''}.`);
    }
    for (const key of issue.keys) {
      Reflect.deleteProperty(found as object, key);
      unknown.push([...issue.path, key].join('.'));
    }
  }
  tree.warnings.add(`These settings of ${label} are not supported, and have no effect: ${some(unknown, 12)}.`);
  return schema.parse(value);
}
