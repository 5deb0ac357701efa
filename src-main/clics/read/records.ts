import type { z } from 'zod';
import { UserError } from '../../../src-shared/errors.ts';
import { type Collection, collectionSchemas, type Described, type Singleton, singletonSchemas } from '../model.ts';

interface Found {
  data: unknown;
  /** For messages, such as "Line 12 of feed.ndjson". */
  place: string;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function checked<Value>(schema: z.ZodType<Value>, { data, place }: Found): Value {
  const parsed = schema.safeParse(data, { reportInput: true, error: () => 'an object' });
  if (parsed.success) return parsed.data;
  const [{ path, message, input }] = parsed.error.issues;
  const field = path.length > 0 ? `"${path.join('.')}"` : 'it';
  const given = path.reduce<unknown>((value, key) => (value as Record<PropertyKey, unknown>)?.[key], data) ?? input;
  const fault = given === undefined || given === null ? 'is missing' : `is ${JSON.stringify(given).slice(0, 60)}`;
  throw new UserError(`${place}: ${field} ${fault}, and must be ${message}.`);
}

/** The latest word on each object. Nothing is checked until the end, since a later event may correct it. */
export class Records {
  readonly warnings: string[] = [];
  readonly unknownTypes = new Set<string>();
  private readonly singletons = new Map<Singleton, Found>();
  private readonly collections = new Map<Collection, Map<string, Found>>();

  set(name: Singleton, data: unknown, place: string): void {
    if (data === null) this.singletons.delete(name);
    else this.singletons.set(name, { data, place });
  }

  put(name: Collection, data: unknown, place: string): void {
    const id = isObject(data) ? data.id : undefined;
    if (typeof id !== 'string' && typeof id !== 'number') throw new UserError(`${place} has no "id". Give it one.`);
    this.collection(name).set(String(id), { data, place });
  }

  delete(name: Collection, id: unknown): void {
    this.collection(name).delete(String(id));
  }

  replace(name: Collection, items: readonly unknown[], place: string): void {
    const collection = this.collection(name);
    collection.clear();
    items.forEach((item, index) => this.put(name, item, `${place}, entry ${index + 1}`));
    if (collection.size < items.length) this.warnings.push(`${place} has an id twice. The later entry was taken.`);
  }

  described(source: string): Described {
    const contest = this.singletons.get('contest');
    if (!contest) throw new UserError(`${source} does not describe a contest. Give the feed from its first line on.`);
    const unknown = [...this.unknownTypes].slice(0, 10).map((type) => `"${type.slice(0, 40)}"`);
    if (unknown.length > 0) this.warnings.push(`Passed over events of unknown types: ${unknown.join(', ')}.`);
    const [state, scoreboard] = [this.singletons.get('state'), this.singletons.get('scoreboard')];
    const lists = Object.entries(collectionSchemas).map(([name, schema]) => [
      name,
      [...this.collection(name as Collection).values()].map((found) => checked<unknown>(schema, found)),
    ]);
    return {
      ...(Object.fromEntries(lists) as Pick<Described, Collection>),
      contest: checked(singletonSchemas.contest, contest),
      state: state && checked(singletonSchemas.state, state),
      // It only serves as a check, so one that cannot be read stops nothing.
      scoreboard: singletonSchemas.scoreboard.safeParse(scoreboard?.data).data,
    };
  }

  private collection(name: Collection): Map<string, Found> {
    let collection = this.collections.get(name);
    if (!collection) this.collections.set(name, (collection = new Map()));
    return collection;
  }
}
