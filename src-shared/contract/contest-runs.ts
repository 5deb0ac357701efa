import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { verdictSchema } from '../run.ts';
import { inContest, page, rowId, type Run } from './contest-types.ts';

export const runFilterSchema = z.object({
  /** A team's id. */
  team: z.string().optional(),
  problem: z.string().optional(),
  submission: rowId.optional(),
  verdict: verdictSchema.optional(),
  /** A test's name. */
  test: z.string().optional(),
  minCost: z.number().optional(),
  maxCost: z.number().optional(),
  /** Runs without a cost come last either way. */
  sort: z.enum(['id', 'team', 'problem', 'verdict', 'test', 'cost', 'cpuMs', 'memoryKb']).default('id'),
  descending: z.boolean().default(false),
  ...page,
});
export type RunFilter = z.infer<typeof runFilterSchema>;

export interface ListedRun extends Run {
  submission: number;
  team: string;
  teamName: string;
  problem: string;
  program: string;
}

const ofRun = inContest.extend({ run: rowId });

export const contestRunsContract = {
  /** The runs of the judgements in force. */
  list: oc.input(runFilterSchema.extend(inContest.shape)).output(type<{ total: number; rows: ListedRun[] }>()),
  get: oc.input(ofRun).output(type<ListedRun>()),
  /** The winning run with the best cost on the same test as this one, among those that still have a replay. */
  best: oc.input(ofRun).output(type<ListedRun | null>()),
  /** A submission's first failure, or else its worst test. */
  worst: oc.input(inContest.extend({ submission: rowId })).output(type<ListedRun | null>()),
};
