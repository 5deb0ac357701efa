import { expect, test } from 'vitest';
import { withLineFeeds } from './text.ts';
import { parseYaml } from './yaml.ts';

test('any number of keys is read, but none twice, and only so many aliases', () => {
  const keys = Array.from({ length: 60_000 }, (_, key) => `k${key}: 007\n`).join('');
  expect(parseYaml(keys)).toHaveProperty('k59999', '007');
  expect(() => parseYaml('a:\n  b: 1\n  b: 2\n')).toThrow('"b" stands again at line 3');
  expect(() => parseYaml(`- &a 1\n${'- *a\n'.repeat(1001)}`)).toThrow('more than 1000 aliases');
});

test('every kind of line end is one, however many follow each other', () => {
  expect(withLineFeeds('a\r\nb\r\r\nc\r\rd\n\x1a')).toBe('a\nb\nc\n\nd\n');
  expect(withLineFeeds('\r'.repeat(3_000_000))).toHaveLength(3_000_000);
});
