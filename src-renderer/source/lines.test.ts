import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourceLines } from './lines.ts';

const textOf = (line) => line.tokens.map((token) => token.text).join('');
const someLines = fc.array(fc.constantFrom('int a;', '/* open', 'close */', '', '"<b>"', '\t}'), { minLength: 1 });

test('a diff holds both texts, line for line', () => {
  fc.assert(
    fc.property(someLines, someLines, (earlier, later) => {
      const lines = sourceLines('a.cpp', `${later.join('\n')}\n`, `${earlier.join('\r\n')}\r\n`);
      expect(lines.filter((line) => line.before).map(textOf)).toEqual(earlier);
      expect(lines.filter((line) => line.after).map(textOf)).toEqual(later);
    }),
  );
});

test('a comment keeps its colour over several lines', () => {
  const [, second] = sourceLines('A.CPP', '/* one\ntwo */ int x;');
  expect(second.tokens[0]).toEqual({ text: 'two */', kind: 'hljs-comment' });
});

test('other line ends are no change', () => {
  expect(sourceLines('a.txt', 'a\nb', 'a\r\nb\r\n')).toMatchObject([
    { before: 1, after: 1 },
    { before: 2, after: 2 },
  ]);
});
