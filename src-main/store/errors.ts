import { UserError } from '../../src-shared/errors.ts';

const readOnly = 'is read-only, so nothing was changed. Copy it to a place where you may write, and use the copy.';
const damaged = 'is damaged. Restore a backup of it: "tiltyard contest restore" or the window lists them.';

/** By SQLite's primary result code. */
const causes: Record<number, string> = {
  3: readOnly,
  5: 'is kept locked by another program, so nothing was changed. Close that program and try again.',
  8: readOnly,
  10: 'could not be read or written, so nothing was changed. Check that its disk is connected and not full.',
  11: damaged,
  13: 'cannot grow: the disk is full, so nothing was changed. Free some space and try again.',
  14: 'cannot be opened. Check that you may read it and write to its folder, and that the disk is not full.',
  26: damaged,
};

export function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** Turns SQLite's complaints about the file or its disk into a message for the user. Any other is our own fault. */
export function explained(error: unknown, path: string): unknown {
  const cause = causes[resultCode(error)];
  return cause ? new UserError(`The contest ${path} ${cause}`, { cause: error }) : error;
}
