import { z } from 'zod';
import { type Database, readValue, writeValue } from '../store/index.ts';
import { collectionSchemas, type Described } from './model.ts';

const { awards, languages, organizations, problems, teams } = collectionSchemas;

/** What a source said that Tiltyard has no use for, such as labels and colours. It is kept to be exported again. */
const originSchema = z.object({
  version: z.literal(1),
  id: z.string().optional(),
  awards: z.array(awards).default([]),
  languages: z.array(languages).default([]),
  organizations: z.array(organizations).default([]),
  problems: z.array(problems).default([]),
  teams: z.array(teams.pick({ id: true, label: true, icpc_id: true, organization_id: true })).default([]),
});
export type Origin = z.infer<typeof originSchema>;

export function writeOrigin(database: Database, described: Described): void {
  writeValue(database, 'clics', originSchema.parse({ ...described, version: 1, id: described.contest.id }));
}

/** Empty for a contest that was made here. */
export function readOrigin(database: Database): Origin {
  return originSchema.safeParse(readValue(database, 'clics')).data ?? originSchema.parse({ version: 1 });
}
