import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { History, ProblemStatistics } from '../standings/table.ts';
import { inContest } from './contest-types.ts';
import { standingsViewSchema } from './contest.ts';

export const resultFormats = ['csv', 'json', 'html'] as const;
export type ResultFormat = (typeof resultFormats)[number];

const view = standingsViewSchema.extend(inContest.shape);
const formatted = view.extend({ format: z.enum(resultFormats) });

export const contestResultsContract = {
  /** From the start to the last submission, for the teams named by id, or else the leading ten. */
  history: oc
    .input(view.extend({ teams: z.array(z.string()).optional(), steps: z.number().int().min(1).max(500).optional() }))
    .output(type<History>()),
  statistics: oc.input(view).output(type<ProblemStatistics[]>()),
  /** The standings as a document. The HTML is self-contained, has no script, and is styled for print too. */
  render: oc.input(formatted).output(z.string()),
  save: oc.input(formatted.extend({ path: z.string() })).output(z.void()),
  /** Writes an offline page of its own results and replays for one team, by id, or for each. Returns their paths. */
  takeHome: oc.input(inContest.extend({ folder: z.string(), team: z.string().optional() })).output(z.array(z.string())),
};
