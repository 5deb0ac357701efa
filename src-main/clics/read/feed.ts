import { setImmediate as breathe } from 'node:timers/promises';
import { UserError } from '../../../src-shared/errors.ts';
import { isCollection, isSingleton } from '../model.ts';
import { parseJson } from './documents.ts';
import { isObject, type Records } from './records.ts';

const linesAtOnce = 20_000;
/** The standard types that say nothing about the standings. */
const passedOver = /^(runs|clarifications|commentary|accounts?|persons|team-members|access|api)$/;

function apply(records: Records, event: unknown, place: string): void {
  if (!isObject(event) || typeof event.type !== 'string') {
    throw new UserError(
      `${place} is not an event: it has no "type". Give an event feed, or a package's folder or zip.`,
    );
  }
  const name = event.type
    .trim()
    .toLowerCase()
    .replace(/^contests$/, 'contest');
  if (!isSingleton(name) && !isCollection(name) && !passedOver.test(name)) records.unknownTypes.add(name);
  const { op, data = null } = event;
  // With an `op`, as before 2022, the line's id is the event's and not the object's.
  const id = op === undefined || op === null ? (event.id ?? null) : isObject(data) ? data.id : null;
  const deletes = op === 'delete' || data === null;
  if (isSingleton(name)) records.set(name, deletes ? null : Array.isArray(data) ? data[0] : data, place);
  if (!isCollection(name)) return;
  if (Array.isArray(data)) records.replace(name, data, place);
  else if (!deletes) records.put(name, isObject(data) ? { id, ...data } : data, place);
  else if (id !== null) records.delete(name, id);
  else if (!op) records.replace(name, [], place);
}

/** Applies a feed's events in order. It has one to a line, or is one JSON list of them. */
export async function readFeed(records: Records, text: string, name: string, signal?: AbortSignal): Promise<void> {
  if (/^\s*\[/.test(text)) {
    const events = parseJson(text, name) as unknown[];
    return events.forEach((event, index) => apply(records, event, `Entry ${index + 1} of ${name}`));
  }
  const body = text.trimEnd();
  const lines = /([^\r\n]*)(?:\r{0,2}\n|\r|$)/y;
  for (let number = 1; lines.lastIndex < body.length; number++) {
    if (number % linesAtOnce === 0) await breathe(undefined, { signal });
    const line = lines.exec(body)?.[1].trim();
    if (!line) continue;
    const place = `Line ${number} of ${name}`;
    let event: unknown;
    try {
      event = JSON.parse(line);
    } catch {
      if (lines.lastIndex < body.length || number === 1 || !line.startsWith('{')) {
        throw new UserError(`${place} is not valid JSON. An event feed has one whole event on each line.`);
      }
      return void records.warnings.push(
        `${place}, its last, is cut off and was left out. Later events may be missing.`,
      );
    }
    apply(records, event, place);
  }
}
