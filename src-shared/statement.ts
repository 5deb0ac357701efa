import { z } from 'zod';

/** A problem's statement. A package's is a stranger's text: whoever shows it sanitises it. */
export const statementSchema = z.object({
  format: z.enum(['markdown', 'html', 'pdf']),
  /** For a PDF, base64. */
  text: z.string(),
  /** Pictures by the name that the text uses, as data URLs. */
  pictures: z.record(z.string(), z.string()).optional(),
});
export type Statement = z.infer<typeof statementSchema>;
