import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { verdictSchema } from '../run.ts';
import type { Standings } from '../standings/table.ts';
import type { Statement } from '../statement.ts';
import {
  inContest,
  newContestSchema,
  page,
  rowId,
  submittedAt,
  type Overview,
  type QueueState,
  type SubmissionDetail,
  type SubmissionSummary,
  type Topic,
} from './contest-types.ts';

export const standingsViewSchema = z.object({
  /** The frozen view, without hidden teams. */
  public: z.boolean().optional(),
  /** A group's id or name. */
  group: z.string().optional(),
  /** As of this contest time. */
  at: z.number().optional(),
  /** In the jury's view, list hidden teams too. */
  hidden: z.boolean().optional(),
});
export type StandingsView = z.infer<typeof standingsViewSchema>;

export const submissionFilterSchema = z.object({
  team: z.string().optional(),
  problem: z.string().optional(),
  verdict: verdictSchema.optional(),
  only: z.enum(['waiting', 'stale', 'overridden', 'identical']).optional(),
  ...page,
});
export type SubmissionFilter = z.infer<typeof submissionFilterSchema>;

export interface SourceFile {
  path: string;
  bytes: number;
  /** Null for a binary file, or one too large to show. */
  text: string | null;
}

export const contestContract = {
  /** Refuses to replace a file. */
  create: oc.input(newContestSchema.extend(inContest.shape)).output(type<Overview>()),
  /** An open contest is judged in the background until it is closed. */
  open: oc.input(inContest).output(type<Overview>()),
  close: oc.input(inContest).output(z.void()),
  /** A new demo tournament in the per-user folder. It returns at once, and the solvers play in the background. */
  demo: oc.output(type<Overview>()),
  overview: oc.input(inContest).output(type<Overview>()),
  /** An event at once, then one after changes by any process, at most about seven a second. */
  watch: oc.input(inContest).output(eventIterator(type<{ changed: Topic[]; queue: QueueState; serving: boolean }>())),
  statement: oc.input(inContest.extend({ problem: z.string() })).output(type<Statement>()),
  standings: oc.input(standingsViewSchema.extend(inContest.shape)).output(type<Standings>()),
  /** `team` is a name, and is added if it is new. `program` is a path, or a bundled solver such as `ref:best`. */
  submit: oc
    .input(inContest.extend({ team: z.string(), problem: z.string(), program: z.string(), at: submittedAt }))
    .output(type<SubmissionSummary>()),
  /** Newest first. `team` is an id. */
  submissions: oc
    .input(submissionFilterSchema.extend(inContest.shape))
    .output(type<{ total: number; rows: SubmissionSummary[] }>()),
  /** With the tests of the judgement in force, or of the one named. */
  submission: oc.input(inContest.extend({ id: rowId, judgement: rowId.optional() })).output(type<SubmissionDetail>()),
  source: oc.input(inContest.extend({ id: rowId })).output(type<SourceFile[]>()),
};
