import { oc } from '@orpc/contract';
import { z } from 'zod';
import { limitsSchema } from '../run.ts';
import { statementSchema } from '../statement.ts';

export const problemsContract = {
  /** `problem` is a game's id or a package's path. */
  describe: oc.input(z.object({ problem: z.string() })).output(
    z.object({
      id: z.string(),
      title: z.string(),
      game: z.string().nullable(),
      limits: limitsSchema,
      warnings: z.array(z.string()),
      statement: statementSchema,
    }),
  ),
};
