import { z } from 'zod';
import { minuteMs, momentSchema, spanSchema } from '../../src-shared/standings/clock.ts';
import { parseAbsolute, parseRelative } from './times.ts';

// What is read of each CLICS object. Any version will do, so all that can be done without is optional. YAML and TSV
// give every value as text, and old systems write ids as numbers.

const text = z.union([z.string(), z.number().transform(String)], 'text');
const id = text.pipe(z.string().min(1, 'an id').max(200, 'an id of at most 200 characters'));
const numeral = z.string().regex(/^\s*-?\d+(\.\d+)?\s*$/, 'a number');
const number = z.union([z.number(), numeral.transform(Number)], 'a number');
const flag = z.union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()], 'true or false');
const aTime = 'a time such as 5:00:00';
const relative = z
  .string(aTime)
  .transform(parseRelative)
  .refine((time) => spanSchema.safeParse(Math.abs(time)).success, aTime);
const aMoment = 'a moment with its zone, such as 2031-04-05T09:00:00Z';
const absolute = z
  .string(aMoment)
  .transform(parseAbsolute)
  .refine((moment) => momentSchema.safeParse(moment).success, aMoment);
const minutes = z.union([number, relative.transform((ms) => ms / minuteMs)], 'a number of minutes');
const list = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item, 'a list');

/** Absent, null and empty all mean that it is not given. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();
}

export const singletonSchemas = {
  contest: z.object({
    id: optional(id),
    name: optional(text),
    formal_name: optional(text),
    start_time: optional(absolute),
    duration: relative,
    scoreboard_freeze_duration: optional(relative),
    /** Of older contest.yaml files. */
    scoreboard_freeze: optional(relative),
    scoreboard_type: optional(z.enum(['pass-fail', 'score'], 'pass-fail or score')),
    penalty_time: optional(minutes),
    main_scoreboard_group_id: optional(id),
  }),
  state: z.object({ started: optional(absolute), thawed: optional(absolute) }),
  scoreboard: z.object({
    rows: list(
      z.object({
        team_id: id,
        score: z.object({ num_solved: optional(number), total_time: optional(minutes), score: optional(number) }),
      }),
    ),
  }),
};

export const collectionSchemas = {
  'judgement-types': z.object({ id, name: optional(text), solved: optional(flag), penalty: optional(flag) }),
  languages: z.object({ id, name: optional(text), extensions: optional(list(text)) }),
  problems: z.object({
    id,
    label: optional(text),
    name: optional(text),
    ordinal: optional(number),
    rgb: optional(text),
    color: optional(text),
    time_limit: optional(number),
    test_data_count: optional(number),
    max_score: optional(number),
  }),
  groups: z.object({
    id,
    name: optional(text),
    hidden: optional(flag) /** DOMjudge ranks the teams of each sort order apart. */,
    sortorder: optional(number),
  }),
  organizations: z.object({ id, name: optional(text), formal_name: optional(text), country: optional(text) }),
  teams: z.object({
    id,
    name: optional(text),
    display_name: optional(text),
    label: optional(text),
    icpc_id: optional(text),
    organization_id: optional(id),
    group_ids: optional(list(id)),
    hidden: optional(flag),
  }),
  submissions: z.object({
    id,
    team_id: optional(id),
    problem_id: id,
    language_id: optional(id),
    time: optional(absolute),
    contest_time: optional(relative),
    entry_point: optional(text),
  }),
  judgements: z.object({
    id,
    submission_id: id,
    judgement_type_id: optional(id),
    score: optional(number),
    start_time: optional(absolute),
    end_time: optional(absolute),
    /** DOMjudge's name for `current`. */
    valid: optional(flag),
    current: optional(flag),
  }),
  awards: z.object({ id, citation: optional(text), team_ids: optional(list(id)) }),
};

export type Singleton = keyof typeof singletonSchemas;
export type Collection = keyof typeof collectionSchemas;
export type One<Name extends Singleton> = z.infer<(typeof singletonSchemas)[Name]>;
export type Item<Name extends Collection> = z.infer<(typeof collectionSchemas)[Name]>;

/** A contest as its source last describes it. Moments and times are in milliseconds. */
export type Described = { [Name in Collection]: Item<Name>[] } & {
  contest: One<'contest'>;
  state?: One<'state'>;
  scoreboard?: One<'scoreboard'>;
};

export const isSingleton = (name: string): name is Singleton => Object.hasOwn(singletonSchemas, name);
export const isCollection = (name: string): name is Collection => Object.hasOwn(collectionSchemas, name);

export const byId = <Value extends { id: string }>(values: readonly Value[]): Map<string, Value> =>
  new Map(values.map((value) => [value.id, value]));
