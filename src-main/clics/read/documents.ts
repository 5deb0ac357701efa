import { parse } from 'yaml';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { utf16Order } from '../../../src-shared/text.ts';
import { decodeTable } from '../../contest/index.ts';
import { isObject } from './records.ts';

export function textOf(bytes: Buffer, name: string, warnings: string[]): string {
  try {
    // As a stream, so that a feed which is cut off inside a character still counts as UTF-8.
    if (!utf16Order(bytes)) return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    // An editor has saved it in a code page.
  }
  const { text, encoding, guessed } = decodeTable(bytes);
  if (guessed) warnings.push(`${name} is not in UTF-8, and was read as ${encoding}. Check the names.`);
  return text;
}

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
  ['scoreboard_freeze_length', 'scoreboard_freeze_duration'],
]);

/** Before 2022, the YAML files had keys of their own. */
function withPresentKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPresentKeys);
  if (!isObject(value)) return value;
  const renamed = Object.entries(value).map(([key, inner]) => {
    const plain = key.replaceAll('-', '_');
    return [formerKeys.get(plain) ?? plain, withPresentKeys(inner)];
  });
  return { ...Object.fromEntries(renamed), ...('id' in value && { id: value.id }) };
}

/** Every value but null stays text, so that 5:00:00 is no number and the id 007 keeps its zeros. */
export function parseYaml(text: string, name: string): unknown {
  try {
    const lines = text.replace(/\r+\n?/g, '\n');
    return withPresentKeys(parse(lines, { schema: 'failsafe', customTags: ['null'], merge: true, logLevel: 'error' }));
  } catch (error) {
    throw new UserError(`${name} is not valid YAML: ${messageOf(error).split('\n')[0].replace(/:$/, '')}. Mend it.`);
  }
}
