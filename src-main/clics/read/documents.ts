import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { isObject } from './records.ts';

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not valid JSON: ${messageOf(error)}. Mend it, or fetch it again.`);
  }
}

const formerKeys = new Map([
  ['short_name', 'id'],
  ['letter', 'label'],
  ['problemset', 'problems'],
  ['scoreboard_freeze_length', 'scoreboard_freeze_duration'],
]);

/** Before 2022, the YAML files had keys of their own, and PC²'s still do. Where both are there, the present one wins. */
function withPresentKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPresentKeys);
  if (!isObject(value)) return value;
  const isFormer = ([key]: [string, unknown]): number => Number(formerKeys.has(key.replaceAll('-', '_')));
  const entries = Object.entries(value).sort((a, b) => isFormer(b) - isFormer(a));
  const renamed = entries.map(([key, inner]) => {
    const plain = key.replaceAll('-', '_');
    return [formerKeys.get(plain) ?? plain, withPresentKeys(inner)];
  });
  return Object.fromEntries(renamed);
}

/** Every value but null stays text. */
export async function parseYaml(text: string, name: string): Promise<unknown> {
  // It is slow to load, and every command on a contest loads this room.
  const yaml = await import('../../../src-shared/yaml.ts');
  try {
    const lines = text.replace(/\r+\n?/g, '\n');
    return withPresentKeys(yaml.parseYaml(lines, { customTags: ['null'], merge: true }));
  } catch (error) {
    throw new UserError(`${name} is not valid YAML: ${messageOf(error)}. Mend it.`);
  }
}
