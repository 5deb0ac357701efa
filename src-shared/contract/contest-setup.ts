import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { momentSchema, spanSchema } from '../standings/clock.ts';
import { inContest, newProblemSchema, problemOptionsSchema, settingsSchema, type Overview } from './contest-types.ts';

export const clockActionSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['start', 'pause', 'resume', 'end', 'thaw', 'freeze', 'remove']) }),
  /** The freeze stays at its contest time. */
  z.object({ action: z.literal('extend'), byMs: spanSchema.positive() }),
  /** Changes the times given, and keeps the pauses so far. */
  z.object({
    action: z.literal('set'),
    start: momentSchema.nullable().optional(),
    lengthMs: spanSchema.positive().optional(),
    freezeMs: spanSchema.optional(),
  }),
]);
export type ClockAction = z.infer<typeof clockActionSchema>;

export const settingsChangeSchema = settingsSchema.omit({ clock: true }).partial();
export type SettingsChange = z.infer<typeof settingsChangeSchema>;

/** How long one submission takes to judge on this machine. */
export interface Estimate {
  tests: number;
  /** From playing a bundled solver on some of the tests. Null where there is none. */
  typicalMs: number | null;
  /** For a program that uses up its time on every test. */
  slowestMs: number;
}

export interface Backup {
  /** Its file's name. */
  id: string;
  at: number;
  /** A `rescue` is the last state of a contest whose file went missing while it was open. */
  reason: 'automatic' | 'manual' | 'migration' | 'rescue';
  /** Of the contest that it restores. */
  bytes: number;
}

const ofProblem = inContest.extend({ problem: z.string() });
const overview = type<Overview>();

export const contestSetupContract = {
  update: oc.input(settingsChangeSchema.extend(inContest.shape)).output(overview),
  clock: oc.input(inContest.extend({ change: clockActionSchema, force: z.boolean().optional() })).output(overview),
  addProblem: oc.input(newProblemSchema.extend(inContest.shape)).output(overview),
  /** Other tests or limits make its results stale. */
  updateProblem: oc.input(problemOptionsSchema.extend(ofProblem.shape)).output(overview),
  /** Refused once a team has submitted to it. */
  removeProblem: oc.input(ofProblem).output(overview),
  /** Adds a bundled solver, such as `ref:baseline`, as an unranked pace-setter. */
  addSolver: oc.input(inContest.extend({ solver: z.string() })).output(overview),
  /** Needs no contest, so the form can ask before there is one. It takes a few seconds. */
  estimate: oc.input(newProblemSchema).output(type<Estimate>()),
  /** Newest first. It works for a file that is damaged or gone, too. */
  backups: oc.input(inContest).output(type<Backup[]>()),
  backUp: oc.input(inContest).output(type<Backup>()),
  /** Makes a new file, by default beside the contest's, which is left as it is. Open the one returned. */
  restore: oc.input(inContest.extend({ backup: z.string(), to: z.string().optional() })).output(inContest),
};
