/**
 * How much of a program's result is certain, each level taking in those before it: its verdict, its points, its points
 * on each subtask, and what it did on every test.
 */
export const certainties = ['verdict', 'points', 'subtasks', 'tests'] as const;
export type Certainty = (typeof certainties)[number];

export const reaches = (certain: Certainty, needed: Certainty): boolean =>
  certainties.indexOf(certain) >= certainties.indexOf(needed);
