import { UserError } from '../errors.ts';
import { escapeControls, withLineFeeds } from '../text.ts';
import type { Game } from './game.ts';

export const maxTestBytes = 4 * 1024 * 1024;

/** A fault on one line of a test file, counted from 0 among the lines that `parseTest` was given. */
export class TestFileError extends UserError {
  readonly index: number;

  constructor(index: number, cause: string) {
    super(cause);
    this.index = index;
  }
}

/** Checks that the line holds only what the pattern allows, and else names the first character that it does not. */
export function expectOnly(lines: string[], index: number, forbidden: RegExp, allowed: string): void {
  const found = forbidden.exec(lines[index]);
  if (!found) return;
  const cause = `character ${found.index + 1} is "${escapeControls(found[0])}", but only ${allowed} may stand here`;
  throw new TestFileError(index, cause);
}

/** Reads a test file as people save it: with any line ends, blank lines and stray spaces. */
export function readTest<Test>(game: Game<Test>, content: string, source = 'the test'): Test {
  if (content.includes('\0')) throw new UserError(`${source} is not plain text. If it is UTF-16, save it as UTF-8.`);
  const lines = withLineFeeds(content)
    .split('\n')
    .map((text, index) => ({ text: text.trim(), number: index + 1 }))
    .filter((line) => line.text !== '');
  if (lines.length === 0) throw new UserError(`${source} is empty, so it is not a test for ${game.id}.`);
  try {
    return game.parseTest(lines.map((line) => line.text));
  } catch (error) {
    if (!(error instanceof TestFileError)) throw error;
    const number = lines[error.index]?.number ?? lines[lines.length - 1].number + 1;
    throw new UserError(`${source}, line ${number}: ${error.message}.`);
  }
}
