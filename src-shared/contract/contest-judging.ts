import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { verdictSchema, type Verdict } from '../run.ts';
import { inContest, page, rowId, type QueueState } from './contest-types.ts';

const reason = z.string().trim().min(1, 'Give a reason.').max(2000);

export const overrideSchema = z.object({
  submission: rowId,
  verdict: verdictSchema.nullable(),
  points: z.number().min(0).max(1_000_000).optional(),
  reason,
});
export const ignoreSchema = z.object({ submission: rowId, ignored: z.boolean(), reason });

/** With none of these, everything. */
export const rejudgeScopeSchema = z.object({
  submission: rowId.optional(),
  problem: z.string().optional(),
  /** Only results whose tests or limits have changed since. */
  stale: z.boolean().optional(),
  /** Only those whose judging was cancelled. */
  cancelled: z.boolean().optional(),
});
export type RejudgeScope = z.infer<typeof rejudgeScopeSchema>;

export interface Rejudge {
  id: number;
  /** What it covers, in words. */
  title: string;
  /** A final test: applying it also makes its fresh tests the contest's. */
  final: boolean;
  state: 'judging' | 'ready' | 'applied' | 'dropped';
  startedAt: number;
  done: number;
  total: number;
}

type Change<Value> = { before: Value; after: Value };

/** Once it is applied, this is the record of what it changed then. */
export interface RejudgePreview extends Rejudge {
  /** Why it can no longer be applied, or null. */
  outdated: string | null;
  /** How many of the teams' latest bots would play their games again, which no preview can foresee. */
  bots?: number;
  /** The submissions, of those judged so far, whose verdict or points would change. An override stays in force. */
  verdicts: ({ submission: number; teamName: string; problem: string; overridden: boolean } & Change<{
    verdict: Verdict | null;
    points: number | null;
  }>)[];
  /** The teams whose rank, score or penalty would change. */
  ranks: ({ team: string; teamName: string } & Change<{ rank: number | null; score: number; penalty: number }>)[];
}

export interface AuditEntry {
  id: number;
  at: number;
  /** Such as `submit`, `override` or `clock`. */
  action: string;
  text: string;
}

const ofRejudge = inContest.extend({ id: rowId });

export const contestJudgingContract = {
  /** Runs under way are finished, and no more start, in any process. */
  pause: oc.input(inContest).output(type<QueueState>()),
  /** Also how the user lets the programs of someone else's contest run. */
  resume: oc.input(inContest).output(type<QueueState>()),
  /** Tries at once whatever waits on a failure of the judge's. */
  retry: oc.input(inContest).output(type<QueueState>()),
  /** Stops one submission, or all that wait and any rejudge under way. A rejudge judges them later. */
  cancel: oc.input(inContest.extend({ submission: rowId.optional() })).output(type<QueueState>()),
  /** Judges again on the side. Nothing changes until it is applied. */
  rejudge: oc.input(rejudgeScopeSchema.extend(inContest.shape)).output(type<Rejudge>()),
  /** A rejudge of everything on tests from a fresh seed, once the contest is over. */
  finalTest: oc.input(inContest.extend({ seed: z.string().optional() })).output(type<Rejudge>()),
  /** Newest first. */
  rejudges: oc.input(inContest).output(type<Rejudge[]>()),
  preview: oc.input(ofRejudge).output(type<RejudgePreview>()),
  apply: oc.input(ofRejudge).output(z.void()),
  drop: oc.input(ofRejudge).output(z.void()),
  /** A null verdict lifts the override. Points default to 100 for AC and 0 otherwise. */
  override: oc.input(overrideSchema.extend(inContest.shape)).output(z.void()),
  /** Takes a submission out of the standings, or puts it back. */
  ignore: oc.input(ignoreSchema.extend(inContest.shape)).output(z.void()),
  /** Newest first. */
  audit: oc.input(inContest.extend(page)).output(type<{ total: number; rows: AuditEntry[] }>()),
};
