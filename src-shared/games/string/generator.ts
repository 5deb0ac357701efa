import type { NamedTest } from '../game.ts';
import type { Random } from '../random.ts';
import { maxLength, type StringTest } from './test.ts';

const alphabet = 'abcdefghijklmnopqrstuvwxyz';

export function randomString(random: Random, length: number, letters = alphabet): StringTest {
  return { secret: Array.from({ length }, () => letters[random.below(letters.length)]).join('') };
}

export function standardTests(random: (name: string) => Random): NamedTest<StringTest>[] {
  const drawn = (name: string, length: number, letters?: string): NamedTest<StringTest> => ({
    name,
    test: randomString(random(name), length, letters),
  });
  const repeated = (name: string, pattern: string, length: number): NamedTest<StringTest> => ({
    name,
    test: { secret: pattern.repeat(length).slice(0, length) },
  });
  return [
    repeated('one-a', 'a', 1),
    repeated('one-z', 'z', 1),
    ...[1, 2, 3, 10, 26, 100, 300, 511, 999].map((length) => drawn(`random-${length}`, length)),
    repeated('all-a', 'a', maxLength),
    repeated('all-z', 'z', maxLength),
    repeated('alternating', 'az', maxLength),
    repeated('alphabet', alphabet, maxLength),
    drawn('extremes', maxLength, 'az'),
    drawn('middles', maxLength, 'mn'),
    ...['a', 'b', 'c'].map((copy) => drawn(`random-1000${copy}`, maxLength)),
  ];
}
