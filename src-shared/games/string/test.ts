import { formatNumber } from '../../format.ts';
import { expectOnly, TestFileError } from '../test-file.ts';

export const maxLength = 1000;

export interface StringTest {
  secret: string;
}

export function parseTest(lines: string[]): StringTest {
  expectOnly(lines, 0, /[^a-z]/u, 'the lowercase letters a to z');
  if (lines[0].length > maxLength) {
    throw new TestFileError(0, `the secret has ${formatNumber(lines[0].length)} letters, and the most is 1,000`);
  }
  if (lines.length > 1) throw new TestFileError(1, 'a test is one line, the secret; put each test in its own file');
  return { secret: lines[0] };
}

export function formatTest({ secret }: StringTest): string {
  return `${secret}\n`;
}
