/** Input that cannot be used. Its message names the cause and what to do, and is shown to the user as it is. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
