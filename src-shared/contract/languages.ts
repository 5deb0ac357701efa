import { oc } from '@orpc/contract';
import { z } from 'zod';
import { installedLanguageSchema, languageSchema } from '../language.ts';

export const languagesContract = {
  list: oc.output(
    z.array(
      installedLanguageSchema.extend({
        definition: languageSchema,
        source: z.enum(['built-in', 'changed', 'added']),
      }),
    ),
  ),
  /** Adds a language, or changes the given fields of one. */
  save: oc.input(z.looseObject({ id: z.string() })),
  /** Removes an added language, or restores a built-in one. */
  forget: oc.input(z.object({ id: z.string() })),
};
