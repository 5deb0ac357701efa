import { z } from 'zod';
import { formatPoints } from './format.ts';
import { verdictSchema } from './run.ts';

/** What a submission made of one of the parts whose points add up to its problem's. */
export const subtaskSchema = z.object({
  name: z.string(),
  /** The first fault among its own tests. Null while they are put off, since it scores nothing whatever they give. */
  verdict: verdictSchema.nullable(),
  points: z.number(),
  /** Null where the package sets no bound. */
  full: z.number().nullable(),
  /** The subtask that it depends on, where failing that one has cost it its points. */
  lacks: z.string().optional(),
});
export type Subtask = z.infer<typeof subtaskSchema>;

/** "20 of 30". */
export const subtaskPoints = ({ points, full }: Subtask): string =>
  full === null ? formatPoints(points) : `${formatPoints(points)} of ${formatPoints(full)}`;

export const subtaskRemark = ({ lacks }: Subtask): string => (lacks ? `needs ${lacks}` : '');

/** "20 + 0 + 45". */
export const subtaskSum = (subtasks: readonly Subtask[] = []): string =>
  subtasks.map(({ points }) => formatPoints(points)).join(' + ');
