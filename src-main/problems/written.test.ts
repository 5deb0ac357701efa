import { expect, test } from 'vitest';
import { dataOf } from './written.ts';

const read = (...texts: string[]) => dataOf(texts.map((text) => ({ stderr: Buffer.from(text) })));

test('figures are read as people write them, and the last of a name counts', () => {
  expect(
    read('step 1\n[DATA] n = 5\r\n[DATA]kind=open field \r\n  [DATA] n  =  1e3\n[DATA] empty =\nnot [DATA] x = 1'),
  ).toEqual({
    n: 1000,
    kind: 'open field',
  });
  expect(read('[DATA] t = 1', '[DATA] t = inf')).toEqual({ t: 'inf' });
  expect(read('nothing')).toBeUndefined();
});

test('a flood of names is cut short', () => {
  const flood = Array.from({ length: 1000 }, (_, index) => `[DATA] v${index} = ${'x'.repeat(500)}\n`).join('');
  expect(JSON.stringify(read(flood)).length).toBeLessThan(6000);
});
