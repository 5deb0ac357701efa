import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { momentSchema } from '../standings/clock.ts';
import type { RankChange } from '../standings/differences.ts';
import { type AuditEntry, ignoreSchema, overrideSchema } from './contest-judging.ts';
import { clockActionSchema, settingsChangeSchema } from './contest-setup.ts';
import { teamChangeSchema } from './contest-teams.ts';
import { inContest, page, problemOptionsSchema, rowId, type Overview } from './contest-types.ts';

const change = <Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape> => z.object({ kind: z.literal(kind), ...shape });

/** `team` is an id. What is not given stays. */
const moveSchema = z.object({
  submission: rowId,
  team: z.string().optional(),
  problem: z.string().optional(),
  at: momentSchema.optional(),
});
export type Move = z.infer<typeof moveSchema>;

/** All that the host can do which may change the standings at once. Teams are given by id. */
export const hostChangeSchema = z.discriminatedUnion('kind', [
  change('settings', settingsChangeSchema.shape),
  change('clock', { change: clockActionSchema }),
  change('problem', { problem: z.string(), ...problemOptionsSchema.shape }),
  change('remove problem', { problem: z.string() }),
  change('team', { team: z.string(), ...teamChangeSchema.shape }),
  change('remove team', { team: z.string() }),
  change('merge', { team: z.string(), into: z.string() }),
  change('override', overrideSchema.shape),
  change('ignore', ignoreSchema.shape),
  change('cancel', { submission: rowId.optional() }),
  change('move', moveSchema.shape),
  /** Brings one that is out of time into the contest, or else all that came before the start. */
  change('admit', { submission: rowId.optional() }),
  /** Any entry of the log stands for the whole change that it is part of. */
  change('undo', { entries: z.array(rowId).min(1) }),
  change('redo', { entries: z.array(rowId).min(1) }),
]);
export type HostChange = z.infer<typeof hostChangeSchema>;

/** What a change does besides the obvious, in sentences. */
export interface Consequences {
  warnings: string[];
  /** The secrets that it gives away. With any, it takes `force`. */
  dangers: string[];
}

export interface ChangePreview extends Consequences {
  /** In the jury's view. */
  ranks: RankChange[];
}

export interface LogEntry extends AuditEntry {
  /** The change by the host that it is part of. Null for what cannot be undone. */
  change: number | null;
  undone: boolean;
}

/** Submissions that count for nothing, though the host may think that they do. */
export interface Uncounted {
  early: number;
  cancelled: number;
}

const ofChange = inContest.extend({ change: hostChangeSchema });

export const contestChangesContract = {
  /** It is refused as the change itself would be. */
  preview: oc.input(ofChange).output(type<ChangePreview>()),
  make: oc.input(ofChange.extend({ force: z.boolean().optional() })).output(type<Overview>()),
  /** Newest first. */
  log: oc.input(inContest.extend(page)).output(type<{ total: number; rows: LogEntry[] }>()),
  uncounted: oc.input(inContest).output(type<Uncounted>()),
};
